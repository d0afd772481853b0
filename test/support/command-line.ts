import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect } from 'vitest';
import { scratchFolder } from './project';

/** The built command line, on a project in a folder of its own. */
export function commandLine() {
  const { folder, write } = scratchFolder();
  const path = join(folder, 'p.whofix');
  const env = { ...process.env, WHOFIX_HOME: folder };
  const wordsFor = (args) => ['bin/whofix.js', ...args, '--project', path];
  const raw = (...args) => spawnSync(process.execPath, wordsFor(args), { encoding: 'utf8', env });
  function lines(...args) {
    const { status, stdout, stderr } = raw(...args, '--json');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }
  function start(words, options = {}) {
    const child = spawn(process.execPath, words, { env, ...options });
    const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return { child, ended: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
  }
  return { folder, path, env, write, wordsFor, raw, lines, start, one: (...args) => lines(...args)[0] };
}
