import { createReadStream, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { sum } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { tarEntries, unzstd, zipEntries } from './archives';
import { BadExport, LIMITS } from './reader';
import { peek, through } from './streams';

export interface InputFile {
  path: string;
  size: number;
}

/** One file's bytes. */
export interface Source {
  name: string;
  bytes: AsyncIterable<Uint8Array>;
}

const CHUNK_BYTES = 256 * 1024;
const TAR_HEADER_BYTES = 512;

/** What systems and editors leave beside real files. */
function isClutter(path: string): boolean {
  return path.split('/').some((part) => /^(\.[^./]|__MACOSX$|Thumbs\.db$|desktop\.ini$)/.test(part));
}

/** The files at the paths, with folders opened out. */
export function listFiles(paths: string[]): InputFile[] {
  return paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`There is no file at ${path}.`);
    if (!stats.isDirectory()) return [{ path, size: stats.size }];
    const inside = readdirSync(path, { withFileTypes: true })
      .filter(({ name }) => !isClutter(name))
      .map((entry) => ({ entry, path: join(path, entry.name) }))
      // A link to a folder could lead in a circle.
      .filter((each) => !each.entry.isSymbolicLink() || statSync(each.path, { throwIfNoEntry: false })?.isFile());
    return listFiles(inside.map((each) => each.path).sort());
  });
}

async function* counted(
  bytes: AsyncIterable<Uint8Array>,
  onBytes: (count: number) => void,
): AsyncGenerator<Uint8Array> {
  for await (const chunk of bytes) {
    onBytes(chunk.length);
    yield chunk;
  }
}

/** The exports in a file, unpacked by what the bytes are, whatever the name says. */
export async function* sourcesIn(file: InputFile, onBytes: (count: number) => void): AsyncGenerator<Source> {
  let packed = 0;
  let unpacked = 0;
  const notePacked = (count: number): void => {
    packed += count;
    onBytes(count);
  };
  const capped = (bytes: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> =>
    counted(bytes, (count) => {
      unpacked += count;
      if (unpacked > LIMITS.expansion * packed + LIMITS.freeExpansionBytes)
        throw new BadExport(`unpacks to more than ${LIMITS.expansion} times its size`);
    });

  async function* unpack({ name, bytes }: Source, depth: number): AsyncGenerator<Source> {
    const refusal = (reason: string): Source => ({
      name,
      bytes: new Readable({
        read() {
          this.destroy(new BadExport(reason));
        },
      }),
    });
    const { head, whole } = await peek(bytes, TAR_HEADER_BYTES);
    const start = Buffer.concat(head, Math.min(TAR_HEADER_BYTES, sum(head.map(({ length }) => length)))).toString(
      'latin1',
    );
    async function* each(entries: AsyncIterable<Source>): AsyncGenerator<Source> {
      for await (const entry of entries)
        if (!isClutter(entry.name)) yield* unpack({ name: `${entry.name} in ${name}`, bytes: entry.bytes }, depth + 1);
    }

    if (depth > LIMITS.archiveDepth) yield refusal(`is packed more than ${LIMITS.archiveDepth} layers deep`);
    else if (start.startsWith('\x1f\x8b'))
      yield* unpack({ name, bytes: capped(through(whole, createGunzip({ chunkSize: CHUNK_BYTES }))) }, depth + 1);
    else if (start.startsWith('\x28\xb5\x2f\xfd')) yield* unpack({ name, bytes: capped(unzstd(whole)) }, depth + 1);
    else if (start.startsWith('ustar', 257)) yield* each(tarEntries(whole));
    else if (!start.startsWith('PK\x03\x04')) yield { name, bytes: whole };
    else if (/\[Content_Types\]\.xml|mimetypeapplication\/vnd\.oasis|docProps\/|xl\//.test(start.slice(30, 90)))
      yield refusal('is an office document; save it as CSV');
    else if (depth > 0) yield refusal('is a zip inside another archive; unpack the outer one first');
    else yield* each(zipEntries(file.path, notePacked, capped));
  }

  const stream = createReadStream(file.path, { highWaterMark: CHUNK_BYTES });
  try {
    yield* unpack({ name: basename(file.path), bytes: counted(stream, notePacked) }, 0);
  } finally {
    stream.destroy();
  }
}
