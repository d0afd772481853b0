import { componentKey } from '../../../shared/history';
import type { Basis } from '../../../shared/lifecycle';
import { DAY } from '../../../shared/time';
import type { Circumstances } from '../../history/placement';
import { duplicateCounter } from '../../store/places';
import { getSetting } from '../../store/settings';
import { meaningOf } from '../mirroring/meaning';
import type { Project } from '../project';

const SILENT_AFTER = 180 * DAY;

/** Tells whether a person is gone, or else away or long silent. */
export function absenceTest(project: Project): (login: string) => Basis['absence'] {
  const directory = project.directory();
  const [clock, lastActivity] = [Date.now(), getSetting(project.db, 'lastActivity') ?? 0];
  return (login) => {
    const absence = directory.absenceOf(login, clock);
    if (absence) return 'hasLeft' in absence ? 'gone' : 'inactive';
    return lastActivity - (directory.lastActive(login) ?? lastActivity) > SILENT_AFTER ? 'inactive' : null;
  };
}

/** All that places rest on besides the bugs and the decisions. When `rules` changes, any bug's place may; when a component's default assignee does, those of its bugs. */
export function circumstancesOf(project: Project): Circumstances & { rules(): unknown; defaults: Map<string, string> } {
  const { db } = project;
  const directory = project.directory();
  const { personOf, nameOf } = directory;
  const { untriagedStatuses, acceptedStatuses, untriagedAccounts, answerDays } = getSetting(db, 'preferences');
  const upperCase = (names: string[]): Set<string> => new Set(names.map((name) => name.toUpperCase()));
  const [untriaged, accepted] = [upperCase(untriagedStatuses), upperCase(acceptedStatuses)];
  const defaults = new Map(
    directory.components.flatMap((place) =>
      place.defaultAssignee ? [[componentKey(place), place.defaultAssignee]] : [],
    ),
  );
  const absenceOf = absenceTest(project);
  const isGone = (login: string): boolean => absenceOf(login) === 'gone';
  const isPerson = (login: string | null): login is string =>
    Boolean(login) && !directory.nonPeople.has(String(login)) && !untriagedAccounts.includes(String(login));
  const isAccepted = (status: string | null): boolean => accepted.has(status?.toUpperCase() ?? '');
  return {
    meaning: meaningOf(project),
    personOf,
    nameOf,
    isPerson,
    isAccepted,
    isGone,
    isHeld: ({ assignee, status, product, component }) =>
      isPerson(assignee) &&
      !untriaged.has(status?.toUpperCase() ?? '') &&
      (isAccepted(status) ||
        defaults.get(componentKey({ product: product ?? '', component: component ?? '' })) !== assignee),
    clock: Date.now(),
    answerWait: answerDays * DAY,
    followedSince: getSetting(db, 'followedSince')?.time ?? 0,
    countDuplicates: duplicateCounter(db),
    defaults,
    rules: () => [
      [untriagedStatuses, acceptedStatuses, untriagedAccounts, answerDays],
      meaningOf(project).vocabulary,

      [...directory.nonPeople].sort(),
      directory.notableLogins
        .flatMap((login) =>
          personOf(login) !== login || directory.absenceOf(login, 0) ? [[login, personOf(login), isGone(login)]] : [],
        )
        .sort(),
    ],
  };
}
