import { GONE_AFTER } from '../../ml/active-people';
import { type FixedBug, isFixed } from '../../shared/history';
import type { ReadHistory } from '../history/build-history';
import { historyVersion } from '../store/history-log';
import { CacheFile, type CacheOwner } from './cache-files';
import type { Project } from './project';
import { changesSince, type Derived, derivedFrom } from './recent-history';

export type Fix = Pick<FixedBug, 'id' | 'fixer' | 'closedAt' | 'product' | 'component'>;

/** The little of the history that is needed besides the models. */
export interface Digest {
  now: number;
  /** The last year's. */
  fixes: Fix[];
  bulkNotes: Set<number>;
}

const fileOf = (owner: CacheOwner): CacheFile<Derived<Digest>> => new CacheFile(owner, 'digest');

/** Works the digest out, and keeps it. `earlier` is given if `history` holds only the changes since. */
export function buildDigest(
  owner: CacheOwner,
  history: ReadHistory,
  version: string,
  earlier?: Derived<Digest>,
): Derived<Digest> {
  const { bugs, now, reading } = history;
  const changed = new Set(earlier && bugs.map(({ id }) => id));
  const fixes = [
    ...(earlier?.value.fixes.filter(({ id }) => !changed.has(id)) ?? []),
    ...bugs
      .filter(isFixed)
      .map(({ id, fixer, closedAt, product, component }) => ({ id, fixer, closedAt, product, component })),
  ].filter(({ closedAt }) => now - closedAt < GONE_AFTER);
  return derivedFrom(history, version, { now, fixes, bulkNotes: reading.bulkNotes }, earlier, (derived) =>
    fileOf(owner).write(derived),
  );
}

export function digestOf(project: Project): Digest {
  const version = historyVersion(project.db);
  return project.cached<Derived<Digest>>('digest', version, (held) => {
    const kept = held ?? fileOf(project).read();
    if (kept?.version === version) return kept;
    const changes = kept && changesSince(project, kept);
    return changes
      ? buildDigest(project, changes, version, kept)
      : buildDigest(project, project.recentHistory(), version);
  }).value;
}
