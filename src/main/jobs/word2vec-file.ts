import { createReadStream, existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { Runtime } from '../../ml/runtime';
import { UserError } from '../../shared/errors';

type Entries = ReturnType<Runtime['readWordVectors']>;

const WIDEST = 2048;
const LONGEST_WORD_BYTES = 1000;
const [SPACE, NEWLINE] = [32, 10];

const notWord2vec = (): UserError =>
  new UserError(
    'That is not a whole word2vec file: a line with the count and the width, then each word and its vector.',
  );

function widthIn(header: string): number {
  const width = Number(/^\s*\d+ (\d+)\s*$/.exec(header)?.[1]);
  if (!(width > 0 && width <= WIDEST)) throw notWord2vec();
  return width;
}

function checked(vector: Float32Array, width: number): Float32Array {
  if (vector.length !== width || !vector.every(Number.isFinite)) throw notWord2vec();
  return vector;
}

async function* textEntries(input: Readable): Entries {
  let width = 0;
  for await (const line of createInterface({ input })) {
    const gap = line.indexOf(' ');
    if (width === 0) width = widthIn(line);
    else if (gap > 0) {
      const vector = (): Float32Array => checked(Float32Array.from(line.slice(gap).trim().split(' '), Number), width);
      yield { word: line.slice(0, gap), vector };
    }
  }
}

async function* binaryEntries(input: Readable): Entries {
  let pending = Buffer.alloc(0);
  let bytes = 0;
  for await (const chunk of input) {
    pending = Buffer.concat([pending, chunk]);
    if (bytes === 0) {
      bytes = 4 * widthIn(pending.toString('latin1', 0, pending.indexOf(NEWLINE)));
      pending = pending.subarray(pending.indexOf(NEWLINE));
    }
    for (let gap = pending.indexOf(SPACE); gap >= 0 && gap + bytes < pending.length; gap = pending.indexOf(SPACE)) {
      const floats = pending.subarray(gap + 1, gap + 1 + bytes);
      const vector = (): Float32Array => checked(new Float32Array(new Uint8Array(floats).buffer), floats.length / 4);
      yield { word: pending.toString('utf8', 0, gap).trim(), vector };
      pending = pending.subarray(gap + 1 + bytes);
    }
    if (pending.length > bytes + LONGEST_WORD_BYTES) throw notWord2vec();
  }
  if (pending.toString().trim()) throw notWord2vec();
}

/** word2vec's binary form if the name says `.bin`, else its text form; either may be gzipped. */
export async function* readWordVectors(path: string): Entries {
  if (!existsSync(path)) throw new UserError(`There is no file at ${path}.`);
  const file = createReadStream(path);
  const input = path.endsWith('.gz') ? pipeline(file, createGunzip(), () => {}) : file;
  try {
    yield* /\.bin(\.gz)?$/.test(path) ? binaryEntries(input) : textEntries(input);
  } finally {
    file.destroy();
  }
}
