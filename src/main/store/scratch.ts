import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return Object(error).code === 'ESRCH';
  }
}

/** A private temporary folder. Those of a Whofix that was killed hold bug text, and are removed here. */
export function makeScratchFolder(): string {
  for (const name of readdirSync(tmpdir())) {
    const pid = /^whofix-scratch-(\d+)-/.exec(name)?.[1];
    try {
      if (pid && hasEnded(Number(pid))) rmSync(join(tmpdir(), name), { recursive: true, force: true });
    } catch {
      // It is another user's.
    }
  }
  return mkdtempSync(join(tmpdir(), `whofix-scratch-${process.pid}-`));
}
