// Runs a Node script with a display and with WHOFIX_ELECTRON naming a working Electron.
import { spawnSync } from 'node:child_process';
import { prepareRuntime } from './test-runtime';

const runtime = prepareRuntime();
if ('missing' in runtime) {
  console.log(`Not run, because ${runtime.missing}.`);
  process.exit(process.env.CI ? 1 : 0);
}
const [command, ...args] = [...runtime.prefix, process.execPath, ...process.argv.slice(2)];
process.exit(
  spawnSync(command, args, { stdio: 'inherit', env: { ...process.env, WHOFIX_ELECTRON: runtime.electron } }).status ??
    1,
);
