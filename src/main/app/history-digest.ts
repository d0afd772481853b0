import { GONE_AFTER } from '../../ml/active-people';
import { type FixedBug, isFixed } from '../../shared/history';
import { historyVersion } from '../store/history-log';
import { CacheFile } from './cache-files';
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

export function digestOf(project: Project): Digest {
  const version = historyVersion(project.db);
  return project.cached<Derived<Digest>>('digest', version, (held) => {
    const file = new CacheFile<Derived<Digest>>(project, 'digest');
    const kept = held ?? file.read();
    if (kept?.version === version) return kept;
    const changes = kept && changesSince(project, kept);
    const earlier = changes ? kept : undefined;
    const history = changes ?? project.recentHistory();
    const { bugs, now, reading } = history;
    const changed = new Set(earlier && bugs.map(({ id }) => id));
    const fixes = [
      ...(earlier?.value.fixes.filter(({ id }) => !changed.has(id)) ?? []),
      ...bugs
        .filter(isFixed)
        .map(({ id, fixer, closedAt, product, component }) => ({ id, fixer, closedAt, product, component })),
    ].filter(({ closedAt }) => now - closedAt < GONE_AFTER);
    return derivedFrom(history, version, { now, fixes, bulkNotes: reading.bulkNotes }, earlier, (derived) =>
      file.write(derived),
    );
  }).value;
}
