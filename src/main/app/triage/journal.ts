import { randomUUID } from 'node:crypto';
import type { Result } from '../../../shared/api';
import { UserError } from '../../../shared/errors';
import { appendStep, type Direction, type Entry, type FactKey, nextStep, turnStep } from '../../store/journal';
import { setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { refreshStandings } from './standings';

/** A change that comes from a colleague's copy brings its own origin, author and time. */
export type Change = Pick<Entry, keyof FactKey | 'value'> & Partial<Entry>;

/** Updates all that rests on the facts under the keys, and returns the bugs among them. */
function propagate(project: Project, keys: FactKey[], revision: number): string[] {
  if (keys.some(({ topic }) => ['person', 'rule', 'component', 'term'].includes(topic)))
    setSetting(project.db, 'teamRevision', revision);
  const changesWhoIsWho = keys.some(({ topic, slot }) => topic === 'person' && ['kind', 'aliasOf'].includes(slot));
  if (changesWhoIsWho) {
    setSetting(project.db, 'historyRevision', revision);
    refreshStandings(project);
  }
  const bugs = new Set(keys.filter(({ topic }) => topic === 'decision').map(({ subject }) => subject));
  refreshStandings(project, bugs);
  return [...bugs];
}

/** Makes the changes as one step. It is on disk when this returns. */
export function commit(project: Project, label: string, changes: Change[], { isMerge = false } = {}): Result<'decide'> {
  const stamp = { at: Date.now(), author: project.profile.name };
  const entries = changes.map((change) => ({ origin: randomUUID(), ...stamp, ...change }));
  return write(project.db, (revision) => ({
    label,
    bugs: propagate(project, appendStep(project.db, { ...stamp, label, isMerge }, entries), revision),
  }));
}

export function turn(project: Project, direction: Direction): Result<'undo'> {
  return write(project.db, (revision) => {
    const step = nextStep(project.db, direction);
    if (!step) throw new UserError(`There is nothing to ${direction}.`);
    return { label: step.label, bugs: propagate(project, turnStep(project.db, step.id, direction), revision) };
  });
}
