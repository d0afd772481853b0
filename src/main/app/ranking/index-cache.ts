// Fusion's indexes, kept on this computer between runs. They can always be built again from the project.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { IndexCache } from '../../../ml/triage/present';
import type { Project } from '../project';

const PROJECTS_KEPT = 4;

export function indexCacheOf({ host, path }: Project): IndexCache {
  const folder = join(host.dataFolder, 'indexes');
  const file = join(folder, createHash('sha256').update(path).digest('hex').slice(0, 24));
  const build = process.env.WHOFIX_SOURCE_HASH;
  return {
    read() {
      try {
        const stored = deserialize(readFileSync(file));
        return stored.build === build ? stored.state : undefined;
      } catch {
        return undefined;
      }
    },
    write(state) {
      try {
        rmSync(file, { force: true });
        if (!state) return;
        mkdirSync(folder, { recursive: true });
        const others = readdirSync(folder).map((name) => join(folder, name));
        for (const old of others.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs).slice(PROJECTS_KEPT - 1))
          rmSync(old);
        const draft = `${file}.${randomUUID()}`;
        writeFileSync(draft, serialize({ build, state }), { mode: 0o600 });
        renameSync(draft, file);
      } catch {
        // They are built again next time.
      }
    },
  };
}
