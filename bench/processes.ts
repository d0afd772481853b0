import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { ENVIRONMENT } from './support';

/** Of the process and all its children, from Linux's /proc. */
function residentMegabytes(pid: number | string): number {
  try {
    const own = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return children.reduce((total, child) => total + residentMegabytes(child), own);
  } catch {
    return 0;
  }
}

export interface Measured {
  seconds: number;
  megabytes: number;
  output: string;
}

/** Runs a command on the first `cores` cores, and gives its time by the clock and its peak memory. */
export async function measure(command: string[], cores = 2, env: NodeJS.ProcessEnv = {}): Promise<Measured> {
  const started = performance.now();
  const child = spawn('taskset', ['-c', `0-${cores - 1}`, ...command], {
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...ENVIRONMENT, OMP_NUM_THREADS: String(cores), ...env },
  });
  let megabytes = 0;
  const watching = setInterval(() => {
    megabytes = Math.max(megabytes, residentMegabytes(child.pid ?? 0));
  }, 50);
  const [output, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  clearInterval(watching);
  if (code !== 0) throw new Error(`${command.join(' ')} failed.`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Math.round(megabytes), output };
}
