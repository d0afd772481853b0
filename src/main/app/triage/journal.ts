import { randomUUID } from 'node:crypto';
import { UserError } from '../../../shared/errors';
import type { StepResult } from '../../../shared/views';
import { noteHistoryChange } from '../../store/history-log';
import { appendStep, type Direction, type Entry, type FactKey, nextStep, turnStep } from '../../store/journal';
import { placeLookup } from '../../store/places';
import { setSetting, write } from '../../store/settings';
import { reread } from '../mirroring/rereading';
import type { Project } from '../project';
import { circumstancesOf } from './circumstances';
import { everyDecisionOn, wasInForce } from './decision-views';
import { bugOf } from './disputes';
import { advance } from './lifecycle';
import { alreadySent } from './reversing';

/** A change that comes from a colleague's copy brings its own origin, author and time. */
export type Change = Pick<Entry, keyof FactKey | 'value'> & Partial<Entry>;

/** Updates all that rests on the facts under the keys. `takesBack` says that the step exists to take decisions back. */
function propagate(project: Project, label: string, keys: FactKey[], revision: number, takesBack: boolean): StepResult {
  const { db } = project;
  const isAboutTeam = keys.some(({ topic }) => ['person', 'rule', 'component', 'term'].includes(topic));
  if (isAboutTeam) setSetting(db, 'teamRevision', revision);
  if (keys.some(({ topic, slot }) => topic === 'person' && ['kind', 'aliasOf'].includes(slot))) noteHistoryChange(db);
  if (keys.some(({ topic }) => topic === 'term')) reread(db);
  const bugs = [...new Set(keys.flatMap((key) => bugOf(key) ?? []))];
  const leaving = takesBack ? everyDecisionOn(db, bugs).filter((view) => !view.isInForce && wasInForce(view)) : [];
  advance(project, { ids: bugs, checksRules: isAboutTeam, lead: project.profile.name });
  const placeOf = placeLookup(db);
  return {
    label,
    bugs,
    untriaged: bugs.filter((id) => placeOf(id)?.place === 'triage'),
    notices: [],
    alreadySent: leaving.flatMap((view) => alreadySent(view, circumstancesOf(project)) ?? []),
  };
}

/** Makes the changes as one step. It is on disk when this returns. */
export function commit(
  project: Project,
  label: string,
  changes: Change[],
  { isMerge = false, takesBack = false } = {},
): StepResult {
  const stamp = { at: Date.now(), author: project.profile.name };
  const entries = changes.map((change) => ({ origin: randomUUID(), ...stamp, ...change }));
  return write(project.db, (revision) =>
    propagate(project, label, appendStep(project.db, { ...stamp, label, isMerge }, entries), revision, takesBack),
  );
}

export function turn(project: Project, direction: Direction): StepResult {
  return write(project.db, (revision) => {
    const step = nextStep(project.db, direction);
    if (!step) throw new UserError(`There is nothing to ${direction}.`);
    return propagate(project, step.label, turnStep(project.db, step.id, direction), revision, direction === 'undo');
  });
}
