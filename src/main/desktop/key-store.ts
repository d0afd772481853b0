import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { safeStorage } from 'electron';
import type { Secrets } from '../../shared/sync';

/** API keys, each encrypted by the system and filed under the one address that it may go to. */
export class KeyStore {
  private readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'keys');
  }

  find(address: string): Secrets | undefined {
    try {
      const sealed = readFileSync(this.pathFor(address));
      const [apiKey, email] = canProtect() ? safeStorage.decryptString(sealed).split('\n') : [];
      return apiKey ? { apiKey, email } : undefined;
    } catch {
      // None is kept, or the system will not unlock it; the core asks for one if that matters.
      return undefined;
    }
  }

  keep(address: string, { apiKey, email = '' }: Secrets): void {
    if (!canProtect()) return;
    try {
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(this.pathFor(address), safeStorage.encryptString(`${apiKey}\n${email}`), { mode: 0o600 });
    } catch {
      // The key still works this once.
    }
  }

  private pathFor(address: string): string {
    return join(this.folder, createHash('sha256').update(address).digest('hex'));
  }
}

/** Linux without a keyring "encrypts" with a password that everyone knows. */
function canProtect(): boolean {
  return (
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text')
  );
}
