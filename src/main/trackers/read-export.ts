import { DecodeStream } from 'encoding-sniffer';
import { readerFor } from './formats';
import { BadExport, type Sink } from './reader';
import type { Source } from './sources';
import { peek, through } from './streams';

const HEAD_CHARACTERS = 256 * 1024;
/** Enough for a byte-order mark or an XML declaration, and too few to reach any bug's text. */
const ENCODING_BYTES = 64;

/** Feeds one export to the sink. `pause` is awaited between pieces. */
export async function readExport({ bytes }: Source, sink: Sink, pause: () => Promise<void>): Promise<void> {
  const decoded = through(bytes, new DecodeStream({ defaultEncoding: 'utf-8', maxBytes: ENCODING_BYTES }));
  try {
    const { head, whole } = await peek<string>(decoded, HEAD_CHARACTERS);
    const reader = await readerFor(head.join(''), sink);
    for await (const text of whole) {
      reader.write(text);
      await pause();
    }
    await reader.end();
  } finally {
    decoded.destroy();
  }
}

/** A sentence on why a file could not be read, or null if the error is not the file's fault. */
export function describeFailure(name: string, error: unknown): string | null {
  if (error instanceof BadExport) return `${name} ${error.message}.`;
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'Z_BUF_ERROR') return `${name} was cut short; export or download it again.`;
  if (code === 'Z_DATA_ERROR') return `${name} is damaged and cannot be unpacked.`;
  if (code === 'EACCES' || code === 'EPERM') return `${name} may not be read by this user.`;
  return null;
}
