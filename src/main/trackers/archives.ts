import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { BadExport } from './reader';

type Bytes = AsyncIterable<Uint8Array>;

interface Entry {
  name: string;
  bytes: Bytes;
}

/** Zstandard is fed in small pieces, because a few bytes of it can stand for megabytes. */
const ZSTD_PIECE = 2048;

/** The unpackers say only that something is wrong, each in its own way. */
function damaged(error: unknown): unknown {
  const isSystemError = typeof (error as NodeJS.ErrnoException).syscall === 'string';
  return error instanceof BadExport || isSystemError
    ? error
    : new BadExport('is damaged or was cut short; export or download it again');
}

async function* guarded(bytes: Bytes): AsyncGenerator<Uint8Array> {
  try {
    yield* bytes;
  } catch (error) {
    throw damaged(error);
  }
}

export function unzstd(bytes: Bytes): Bytes {
  async function* unpacked(): AsyncGenerator<Uint8Array> {
    const ready: Uint8Array[] = [];
    const decompressor = new (await import('fzstd')).Decompress((piece) => ready.push(piece));
    for await (const chunk of bytes) {
      for (let at = 0; at < chunk.length; at += ZSTD_PIECE) {
        decompressor.push(chunk.subarray(at, at + ZSTD_PIECE));
        yield* ready.splice(0);
      }
    }
    decompressor.push(new Uint8Array(0), true);
    yield* ready;
  }
  return guarded(unpacked());
}

export async function* tarEntries(bytes: Bytes): AsyncGenerator<Entry> {
  const archive = (await import('tar-stream')).default.extract();
  const feeding = pipeline(Readable.from(bytes, { highWaterMark: 2 }), archive);
  feeding.catch(() => {});
  try {
    for await (const entry of archive) {
      // A reader that gives up on one entry must not close it, which would close the archive.
      const chunks = (entry as Bytes)[Symbol.asyncIterator]();
      const unclosable: Bytes = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
      if (entry.header.type === 'file') yield { name: entry.header.name, bytes: guarded(unclosable) };
      while (!(await chunks.next()).done);
    }
    await feeding;
  } catch (error) {
    throw damaged(error);
  }
}

export async function* zipEntries(
  path: string,
  onPacked: (count: number) => void,
  cap: (bytes: Bytes) => Bytes,
): AsyncGenerator<Entry> {
  const { openPromise } = (await import('yauzl')).default;
  try {
    const archive = await openPromise(path);
    for await (const entry of archive.eachEntry()) {
      async function* content(): AsyncGenerator<Uint8Array> {
        if (entry.isEncrypted()) throw new BadExport('needs a password; unpack it first');
        yield* await archive.openReadStreamPromise(entry);
      }
      onPacked(entry.compressedSize);
      if (!entry.fileName.endsWith('/')) yield { name: entry.fileName, bytes: cap(guarded(content())) };
    }
  } catch (error) {
    throw damaged(error);
  }
}
