import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Project } from '../src/main/app/project';
import { nodeHost } from '../src/main/cli/node-host';
import type { History } from '../src/shared/history';
import { sharedPath } from '../test/support/shared-data';

export const TRACKERS = ['eclipse', 'xamarin', 'titanium', 'golang', 'hive', 'qooxdoo'];
export const ARRIVAL_TRACKERS = ['xamarin', 'jdt', 'neovim', 'qooxdoo', 'golang', 'titanium'];
/** It needs scikit-learn, nltk and PyTorch. */
export const PYTHON = process.env.WHOFIX_PYTHON ?? 'python3';

export const exportOf = (tracker: string): string =>
  sharedPath(
    tracker.includes('.')
      ? `data/native/${tracker}`
      : `data/${['jdt', 'neovim'].includes(tracker) ? 'more/' : ''}${tracker}.jsonl.gz`,
  );

export const linesOf = (tracker: string): string[] =>
  gunzipSync(readFileSync(exportOf(tracker)))
    .toString()
    .trim()
    .split('\n');

/** The parts named on the command line, or all of them. */
export async function runParts(parts: Record<string, () => unknown>): Promise<void> {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
}

export function scratchPath(name: string): string {
  mkdirSync('.cache/bench', { recursive: true });
  return resolve('.cache/bench', name);
}

/** A path with nothing at it. */
export function freshPath(name: string): string {
  rmSync(scratchPath(name), { force: true, recursive: true });
  return scratchPath(name);
}

export const ENVIRONMENT = { ...process.env, PYTHONDONTWRITEBYTECODE: '1', PYTHONPATH: sharedPath('peers') };

export function run([command, ...args]: string[], env: NodeJS.ProcessEnv = {}): string {
  return execFileSync(command, args, {
    encoding: 'utf8',
    maxBuffer: 1 << 30,
    stdio: ['ignore', 'pipe', 'inherit'],
    env: { ...ENVIRONMENT, ...env },
  });
}

export const WHOFIX = [process.execPath, 'bin/whofix.js'];
export const whofix = (project: string, ...args: string[]): string => run([...WHOFIX, ...args, '--project', project]);

/** Kept between runs, so that an evaluation goes on where it stopped. */
export function projectOf(tracker: string): string {
  const path = scratchPath(`${tracker}.whofix`);
  if (!existsSync(path)) whofix(path, 'import', exportOf(tracker));
  return path;
}

export const LAST_WINDOW = `
import sys
from windows import load, windows
bugs = load(sys.argv[1])
*_, (cut, known, ahead) = windows(bugs)
`;

/** A project that holds what the peers learn from in their last window. */
export function lastWindowOf(path: string): string {
  const [history, project] = [freshPath('window.jsonl'), freshPath('window.whofix')];
  const write = 'from score import as_of, write\nwrite(sys.argv[2], [as_of(b, cut) for b in bugs if b["filed"] < cut])';
  run([PYTHON, '-c', LAST_WINDOW + write, path, history]);
  whofix(project, 'import', history);
  return project;
}

export function openProject(tracker: string): Project {
  return new Project(projectOf(tracker), nodeHost(resolve('.'), false), { name: 'bench' }, { mayCreate: false });
}

export function historyOf(tracker: string): History {
  const project = openProject(tracker);
  const history = project.history();
  project.close();
  return history;
}

export async function secondsOf(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export { points } from '../src/shared/comparison';

export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];

/** Starts a Markdown table, and gives the means to add a row as soon as it is known. */
export function table(...headings: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  row(...headings);
  row(...headings.map((_, n) => (n > 0 ? '--:' : '---')));
  return row;
}
