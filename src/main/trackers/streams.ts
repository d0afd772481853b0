import { pipeline, Readable, type Transform } from 'node:stream';

/** The first pieces of a stream, amounting to at least `length`, and the whole stream again. */
export async function peek<Piece extends { length: number }>(
  stream: AsyncIterable<Piece>,
  length: number,
): Promise<{ head: Piece[]; whole: AsyncIterable<Piece> }> {
  const iterator = stream[Symbol.asyncIterator]();
  const head: Piece[] = [];
  for (let seen = 0; seen < length; ) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    seen += next.value.length;
  }
  async function* whole(): AsyncGenerator<Piece> {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, whole: whole() };
}

/** An error on either side surfaces where the result is read. */
export function through(bytes: AsyncIterable<Uint8Array>, transform: Transform): Transform {
  return pipeline(Readable.from(bytes, { highWaterMark: 2 }), transform, () => {});
}
