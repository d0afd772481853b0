// Opens the desktop app or, where Electron cannot start, the same interface in the browser.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ELECTRON_FLAGS, findElectron, hasDisplay } from './electron-runtime';

/** A failure after this long is the app's, not a failure to start. */
const START_UP_MS = 15_000;

const [project] = process.argv.slice(2);

async function run(command: string, args: string[]): Promise<number | null> {
  const child = spawn(command, args, { stdio: 'inherit' });
  const stop = (): void => void child.kill('SIGTERM');
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const [code] = await once(child, 'exit');
  return code;
}

/** Returns why the app could not open, or null once it has run. */
async function openDesktop(): Promise<string | null> {
  if (!hasDisplay()) return 'there is no display';
  const electron = findElectron();
  if (!electron) return 'its binary could not be downloaded';
  const started = Date.now();
  const code = await run(electron, ['.', ...ELECTRON_FLAGS, ...(project ? [project] : [])]);
  if (code !== 0 && Date.now() - started < START_UP_MS) return 'it stopped as it opened';
  process.exitCode = code ?? 1;
  return null;
}

const obstacle = await openDesktop();
if (obstacle) {
  console.log(`Electron cannot start: ${obstacle}. Open Whofix in a browser at this address:`);
  const flags = [...(project ? ['--project', project] : []), ...(hasDisplay() ? ['--open'] : [])];
  process.exitCode = (await run(process.execPath, ['bin/whofix.js', 'serve', ...flags])) ?? 1;
}
