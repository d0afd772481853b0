import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/** Chromium's sandbox refuses to run as root. */
export const ELECTRON_FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

export function runsCleanly(command: string, args: string[], env: NodeJS.ProcessEnv = {}): boolean {
  return spawnSync(command, args, { stdio: 'ignore', env: { ...process.env, ...env } }).status === 0;
}

/** Electron's own binary, downloaded now if need be; null if that fails. */
export function findElectron(): string | null {
  if (
    !process.env.ELECTRON_OVERRIDE_DIST_PATH &&
    !runsCleanly(process.execPath, [join(dirname(require.resolve('electron')), 'install.js')])
  )
    return null;
  const path: string = require('electron');
  return existsSync(path) ? path : null;
}

/** False where the system lacks libraries that the binary needs. */
export function canLoad(electron: string): boolean {
  return runsCleanly(electron, ['--version'], { ELECTRON_RUN_AS_NODE: '1' });
}
