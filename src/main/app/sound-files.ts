// Checking every page of a large project takes seconds, so a file that is as Whofix left it is not checked again.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const MOST_REMEMBERED = 50;
const listIn = (dataFolder: string): string => join(dataFolder, 'sound-files.txt');

function stampOf(path: string): string {
  const { ino, size, mtimeMs, ctimeMs } = statSync(path);
  return [ino, size, mtimeMs, ctimeMs].join();
}

function stampsIn(dataFolder: string): string[] {
  return existsSync(listIn(dataFolder)) ? readFileSync(listIn(dataFolder), 'utf8').split('\n') : [];
}

export function isKnownSound(dataFolder: string, path: string): boolean {
  try {
    return stampsIn(dataFolder).includes(stampOf(path));
  } catch {
    return false;
  }
}

export function noteSound(dataFolder: string, path: string): void {
  try {
    mkdirSync(dataFolder, { recursive: true });
    writeFileSync(
      listIn(dataFolder),
      [...new Set([stampOf(path), ...stampsIn(dataFolder)])].slice(0, MOST_REMEMBERED).join('\n'),
    );
  } catch {
    // The file is checked again next time.
  }
}
