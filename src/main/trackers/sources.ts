import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createGunzip } from 'node:zlib';
import { UserError } from '../../shared/errors';
import { peek, through } from './streams';

export interface InputFile {
  path: string;
  size: number;
}

/** One export's bytes, unpacked. */
export interface Source {
  name: string;
  bytes: AsyncIterable<Uint8Array>;
}

const CHUNK_BYTES = 256 * 1024;

/** The files at the paths, folders opened out. Hidden files inside a folder are left alone. */
export function listFiles(paths: string[]): InputFile[] {
  return paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`There is no file at ${path}.`);
    if (!stats.isDirectory()) return [{ path, size: stats.size }];
    const entries = readdirSync(path, { withFileTypes: true }).filter(
      (entry) => !entry.name.startsWith('.') && !entry.isSymbolicLink(),
    );
    return listFiles(entries.map(({ name }) => join(path, name)).sort());
  });
}

export async function* sourcesIn(file: InputFile, onBytes: (count: number) => void): AsyncGenerator<Source> {
  async function* counted(): AsyncGenerator<Uint8Array> {
    for await (const chunk of createReadStream(file.path, { highWaterMark: CHUNK_BYTES })) {
      onBytes(chunk.length);
      yield chunk;
    }
  }
  const { head, whole } = await peek(counted(), 2);
  const isGzip = head[0]?.[0] === 0x1f && head[0][1] === 0x8b;
  yield { name: basename(file.path), bytes: isGzip ? through(whole, createGunzip({ chunkSize: CHUNK_BYTES })) : whole };
}
