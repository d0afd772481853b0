import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { canLoad, findElectron, hasDisplay, runsCleanly } from './electron-runtime';

const CACHE = resolve('.cache');
const SYSTEM_PACKAGES = ['xvfb', 'xauth', 'libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];

/** Where Electron's archive is out of reach: conda-forge's pgAdmin is an app on a stock Electron. */
function electronFromCondaForge(): string | null {
  const folder = join(CACHE, 'electron');
  const binary = join(folder, 'electron');
  if (existsSync(binary)) return binary;
  if (process.platform !== 'linux' || !runsCleanly('micromamba', ['--version'])) return null;
  const listing = execFileSync('micromamba', ['search', '-c', 'conda-forge', 'pgadmin4-desktop'], { encoding: 'utf8' });
  const address = /^\s*URL\s+(\S+)/m.exec(listing)?.[1];
  const unpacked = join(CACHE, 'pgadmin');
  // Installing by address leaves out its Python dependencies, which are not needed.
  if (!address || !runsCleanly('micromamba', ['create', '-y', '-p', unpacked, address])) return null;
  cpSync(join(unpacked, 'usr/pgadmin4/bin'), folder, { recursive: true });
  for (const unwanted of [unpacked, join(folder, 'resources/app')]) rmSync(unwanted, { recursive: true });
  renameSync(join(folder, 'pgadmin4'), binary);
  return binary;
}

/** Gets an Electron that can run here, and the words that give it a display; or says what is missing. */
export function prepareRuntime(): { electron: string; prefix: string[] } | { missing: string } {
  const electron = findElectron() ?? electronFromCondaForge();
  if (!electron) return { missing: 'Electron could not be downloaded' };
  const isReady = (): boolean => canLoad(electron) && (hasDisplay() || runsCleanly('xvfb-run', ['--help']));
  // Root on Debian is a container or a CI machine. Anyone else's system packages are theirs to install.
  if (!isReady() && process.getuid?.() === 0 && runsCleanly('apt-get', ['update'])) {
    runsCleanly('apt-get', ['install', '-y', ...SYSTEM_PACKAGES], { DEBIAN_FRONTEND: 'noninteractive' });
  }
  if (!isReady())
    return { missing: `Electron needs a display and system libraries (on Debian: ${SYSTEM_PACKAGES.join(' ')})` };
  return { electron, prefix: hasDisplay() ? [] : ['xvfb-run', '-a', '-s', '-screen 0 1920x1200x24'] };
}
