import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isoTime } from '../../shared/time';

const LARGEST_BYTES = 1_000_000;
const MOST_FRAMES = 8;
const WORD = /^[\w.$]{1,60}$/;
const FRAME = /^\s+at .*?([\w.-]+\.[cm]?[jt]sx?:\d+:\d+)\)?$/;

/** An error's kind and where it arose. Its message is left out, because it may quote a bug or a server. */
export function traceOf(error: unknown): string {
  const { name, code, message, stack, cause } = Object(error);
  const kind = [Object(error).constructor?.name === 'Object' ? name : Object(error).constructor?.name, code];
  const lines = String(stack).replace(String(message), '').split('\n');
  const frames = lines.flatMap((line) => FRAME.exec(line)?.[1] ?? []).slice(0, MOST_FRAMES);
  const own = [...kind.filter((word) => typeof word === 'string' && WORD.test(word)), ...frames].join(' ');
  return cause instanceof Error ? `${own} < ${traceOf(cause)}` : own;
}

/** This computer's record of what Whofix did. It takes events in fixed words, counts and traces, and never free text. */
export class LogFile {
  readonly path: string;

  constructor(dataFolder: string) {
    this.path = join(dataFolder, 'logs', 'whofix.log');
  }

  /** Only the numbers among `counts` are written. */
  note(event: string, counts: object = {}): void {
    const numbers = Object.entries(counts).filter(([, value]) => typeof value === 'number');
    this.append([event, ...numbers.map(([name, value]) => `${name}=${Number(value.toFixed(2))}`)].join(' '));
  }

  noteFailure(event: string, error: unknown): void {
    this.append(`${event} failed: ${traceOf(error)}`);
  }

  private append(line: string): void {
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
      if (size > LARGEST_BYTES) renameSync(this.path, `${this.path}.old`);
      appendFileSync(this.path, `${isoTime(Date.now())} ${line}\n`);
    } catch {
      // A log that cannot be written must not stop the work that it describes.
    }
  }
}
