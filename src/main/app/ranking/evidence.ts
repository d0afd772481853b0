import { Present, type PresentState, presentOf } from '../../../ml/triage/present';
import { historyVersion } from '../../store/history-log';
import { CacheFile } from '../cache-files';
import type { Project } from '../project';
import { changesSince, type Derived, derivedFrom } from '../recent-history';

async function bringUpToDate(project: Project, held?: Promise<Derived<Present>>): Promise<Derived<Present>> {
  const file = new CacheFile<Derived<PresentState>>(project, 'evidence');
  const store = (derived: Derived<Present> | null): void =>
    file.write(derived && { ...derived, value: derived.value.state });
  const last = await held?.catch(() => undefined);
  const kept = last ? { ...last, value: last.value.state } : file.read();
  const version = historyVersion(project.db);
  if (kept?.version === version) return { ...kept, value: (await Present.updated(kept.value)) as Present };
  const changes = kept && changesSince(project, kept);
  const updated = changes && (await Present.updated(kept.value, changes));
  if (updated) return derivedFrom(changes, version, updated, kept, store);
  // Other work may have run meanwhile.
  const [history, latest] = [project.recentHistory(), historyVersion(project.db)];
  return derivedFrom(history, latest, await presentOf(history), undefined, store);
}

/** Fusion's evidence as the project stands. */
export async function evidenceOf(project: Project): Promise<Present> {
  const version = historyVersion(project.db);
  const derived = project.cached<Promise<Derived<Present>>>('evidence', version, (held) =>
    bringUpToDate(project, held),
  );
  return (await derived).value;
}
