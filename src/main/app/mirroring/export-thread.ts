// The entry of the thread that unpacks and parses one large file, while the core stores what it finds.
import { once } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../../shared/errors';
import { readExport } from '../../trackers/read-export';
import { BadExport } from '../../trackers/reader';
import { type InputFile, sourcesIn } from '../../trackers/sources';
import { CallRecorder, type Calls } from './sink-calls';

/** In characters. The lead lets parsing go on while the core indexes, and bounds the memory. */
const [PIECE, LEAD] = [400_000, 3_000_000];

export interface Failure {
  message: string;
  code?: string;
  isBadExport: boolean;
}

/** A piece of the export `name`, or with no name the end of the file. The core answers each with its `size`. */
export interface Piece {
  name: string | null;
  calls: Calls;
  size: number;
  bytesRead: number;
  isLast: boolean;
  failure?: Failure;
}

const port = parentPort as MessagePort;
let [bytesRead, unanswered] = [0, 0];
port.on('message', (size: number) => {
  unanswered -= size;
});

async function send(piece: Omit<Piece, 'bytesRead'>): Promise<void> {
  port.postMessage({ ...piece, bytesRead } satisfies Piece);
  bytesRead = 0;
  unanswered += piece.size;
  while (unanswered > LEAD) await once(port, 'message');
}

const failureOf = (work: Promise<void>): Promise<Failure | undefined> =>
  work.then(
    () => undefined,
    (error) => ({ message: messageOf(error), code: error.code, isBadExport: error instanceof BadExport }),
  );

async function readAll(file: InputFile): Promise<void> {
  const noteBytes = (count: number): void => {
    bytesRead += count;
  };
  for await (const source of sourcesIn(file, noteBytes)) {
    const recorder = new CallRecorder();
    const flush = (isLast: boolean, failure?: Failure): Promise<void> => {
      const { calls, size } = recorder;
      Object.assign(recorder, { calls: [], size: 0 });
      return send({ name: source.name, calls, size: size + calls.length, isLast, failure });
    };
    const pause = async (): Promise<void> => {
      if (recorder.size + recorder.calls.length > PIECE || bytesRead > PIECE) await flush(false);
    };
    await flush(true, await failureOf(readExport(source, recorder, pause)));
  }
}

void failureOf(readAll(workerData)).then((failure) => send({ name: null, calls: [], size: 0, isLast: true, failure }));
