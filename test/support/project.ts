import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { createApp } from '../../src/main/app';
import { nodeHost } from '../../src/main/cli/node-host';
import { jsonLines } from './planted';

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'whofix-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  function write(name, content) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }
  return { folder, write };
}

/** The real core on a real file, with a real compute process. */
export function newProject(hostChanges = {}) {
  const { folder, write } = scratchFolder();
  const path = join(folder, 'test.whofix');
  const app = createApp({
    ...nodeHost(resolve('.'), false),
    dataFolder: folder,
    projectsFolder: folder,
    ...hostChanges,
  });
  onTestFinished(() => app.close());
  const run = async (method, input = {}) => app.finishJob((await app.call(method, input)).jobId);
  const importPaths = (...paths) => run('startImport', { paths, into: path });
  return {
    app,
    path,
    folder,
    write,
    run,
    importPaths,
    call: (method, input = {}) => app.call(method, input),
    importText: (text, name = 'export.dat') => importPaths(write(name, text)),
    importBugs: (bugs) => importPaths(write('bugs.jsonl', jsonLines(bugs))),
    bug: (id) => app.call('bug', { id: String(id) }),
    view: async (view, query = {}) => (await app.call('queue', { view, ...query })).ids,
    decide: (id, decision) => app.call('decide', { decisions: [{ id: String(id), decision }] }),
    suggest: async (id, options = {}) => (await app.call('suggest', { ids: [String(id)], ...options }))[0],
  };
}

export async function projectWith(bugs, { train = false } = {}) {
  const project = newProject();
  await project.importBugs(bugs);
  if (train) await project.run('startTraining');
  return project;
}

export const loginsOf = ({ candidates }) => candidates.map(({ login }) => login);
