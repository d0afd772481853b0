import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { readExport } from '../../trackers/read-export';
import { BadExport, type Sink } from '../../trackers/reader';
import { type InputFile, sourcesIn } from '../../trackers/sources';
import type { Host } from '../host';
import type { Failure, Piece } from './export-thread';
import { callPlayer } from './sink-calls';

/** Below this, starting a thread takes longer than it saves. */
const THREAD_FROM_BYTES = 2_000_000;

export interface Export {
  name: string;
  read(sink: Sink): Promise<void>;
}

export interface Reading {
  onBytes(count: number): void;
  /** Awaited between pieces. */
  pause(): Promise<void>;
}

const errorOf = ({ message, code, isBadExport }: Failure): Error =>
  isBadExport ? new BadExport(message) : Object.assign(new Error(message), { code });

async function* onThisThread(file: InputFile, { onBytes, pause }: Reading): AsyncGenerator<Export> {
  for await (const source of sourcesIn(file, onBytes))
    yield { name: source.name, read: (sink) => readExport(source, sink, pause) };
}

async function* onAnotherThread(file: InputFile, { onBytes, pause }: Reading, script: string): AsyncGenerator<Export> {
  const worker = new Worker(script, { workerData: file });
  const messages = on(worker, 'message');
  async function nextPiece(): Promise<Piece> {
    const [piece]: Piece[] = (await messages.next()).value;
    worker.postMessage(piece.size);
    onBytes(piece.bytesRead);
    return piece;
  }
  try {
    let piece = await nextPiece();
    const read = async (sink: Sink): Promise<void> => {
      for (const play = callPlayer(sink); ; piece = await nextPiece()) {
        play(piece.calls);
        await pause();
        if (piece.failure) throw errorOf(piece.failure);
        if (piece.isLast) return;
      }
    };
    for (; piece.name !== null; piece = await nextPiece()) {
      yield { name: piece.name, read };
      // The sink may have refused the export part of the way through.
      while (!piece.isLast) piece = await nextPiece();
    }
    if (piece.failure) throw errorOf(piece.failure);
  } finally {
    await worker.terminate();
  }
}

/** The exports in a file. A large one is parsed on another core, if there is one. */
export function exportsIn(file: InputFile, host: Host, reading: Reading): AsyncGenerator<Export> {
  return file.size >= THREAD_FROM_BYTES && availableParallelism() > 1
    ? onAnotherThread(file, reading, join(host.resourcesFolder, '../out/main/export-thread.js'))
    : onThisThread(file, reading);
}
