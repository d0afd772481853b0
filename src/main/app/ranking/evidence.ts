import { Present, type PresentState, presentOf } from '../../../ml/triage/present';
import type { ReadHistory } from '../../history/build-history';
import { historyVersion } from '../../store/history-log';
import { CacheFile, type CacheOwner } from '../cache-files';
import type { Project } from '../project';
import { changesSince, type Derived, derivedFrom } from '../recent-history';

const fileOf = (owner: CacheOwner): CacheFile<Derived<PresentState>> => new CacheFile(owner, 'evidence');

const storeFor =
  (owner: CacheOwner) =>
  (derived: Derived<Present> | null): void =>
    fileOf(owner).write(derived && { ...derived, value: derived.value.state });

/** Works the evidence out from the whole recent history, and keeps it. */
export async function buildEvidence(
  owner: CacheOwner,
  history: ReadHistory,
  version: string,
): Promise<Derived<Present>> {
  return derivedFrom(history, version, await presentOf(history), undefined, storeFor(owner));
}

/** Evidence from an earlier time, in use or only read from its file. */
type Held = Promise<Derived<Pick<Present, 'state'>> | undefined>;

async function readKept(project: Project): Held {
  const kept = await fileOf(project).readInBackground();
  return kept && { ...kept, value: { state: kept.value } };
}

/** Starts on the file, which takes about as long as the window does to show the queue. */
export function readEvidenceAhead(project: Project): void {
  void project.cached('evidence', 'as kept', () => readKept(project));
}

async function bringUpToDate(project: Project, held?: Held): Promise<Derived<Present>> {
  const last = (await held?.catch(() => undefined)) ?? (await readKept(project));
  const kept = last && { ...last, value: last.value.state };
  const version = historyVersion(project.db);
  if (kept?.version === version) return { ...kept, value: (await Present.updated(kept.value)) as Present };
  const changes = kept && changesSince(project, kept);
  const updated = changes && (await Present.updated(kept.value, changes));
  if (updated) return derivedFrom(changes, version, updated, kept, storeFor(project));
  // Other work may have run meanwhile.
  return buildEvidence(project, project.recentHistory(), historyVersion(project.db));
}

/** Fusion's evidence as the project stands. */
export async function evidenceOf(project: Project): Promise<Present> {
  const version = historyVersion(project.db);
  const derived = project.cached<Promise<Derived<Present>>>('evidence', version, (held) =>
    bringUpToDate(project, held),
  );
  return (await derived).value;
}
