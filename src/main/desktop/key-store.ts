import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { safeStorage } from 'electron';
import { bugzillaAddress } from '../../shared/sync';

/** API keys, each encrypted by the system and filed under the one address that it may go to. */
export class KeyStore {
  private readonly folder: string;

  constructor(dataFolder: string) {
    this.folder = join(dataFolder, 'keys');
  }

  /** For a call that talks to a Bugzilla: keeps the key that it has, or adds the one kept for its address. */
  complete(method: unknown, input: unknown): unknown {
    if ((method !== 'startSync' && method !== 'startSending') || !canProtect()) return input;
    const { apiKey, url, source } = Object(input);
    try {
      const path = join(
        this.folder,
        createHash('sha256')
          .update(bugzillaAddress(method === 'startSync' ? source.url : url))
          .digest('hex'),
      );
      if (!apiKey) return { ...Object(input), apiKey: safeStorage.decryptString(readFileSync(path)) };
      mkdirSync(this.folder, { recursive: true });
      writeFileSync(path, safeStorage.encryptString(apiKey), { mode: 0o600 });
    } catch {
      // No key is kept for the address, or the input is bad; the core says so if that matters.
    }
    return input;
  }
}

/** Linux without a keyring "encrypts" with a password that everyone knows. */
function canProtect(): boolean {
  return (
    safeStorage.isEncryptionAvailable() &&
    (process.platform !== 'linux' || safeStorage.getSelectedStorageBackend() !== 'basic_text')
  );
}
