// Batches of bugs that the lead can review and decide in one step. Nothing here decides anything.

import { getOrCreate } from '../../../shared/collections';
import { type Decision, describeDecision } from '../../../shared/decisions';
import { CLEAN_UPS, type CleanUpBatch, type CleanUpKind } from '../../../shared/overview';
import type { RawCommit } from '../../../shared/repository';
import { GRADES } from '../../../shared/steps';
import { DAY, spokenDay } from '../../../shared/time';
import { isSevere } from '../../../shared/urgency';
import { percent } from '../../../shared/wording';
import { storedCommits } from '../../store/commits';
import { type BacklogBug, backlogBugs, candidatesFor } from '../../store/oversight';
import { queueRows } from '../../store/queue';
import { getSetting } from '../../store/settings';
import { trackerOf } from '../mirroring/tracker';
import type { Project } from '../project';
import { absenceTest } from '../triage/circumstances';
import { wakeExpired } from '../triage/lifecycle';

/** A batch must be short enough to be read. */
const MOST_ITEMS = 100;
/** Beyond the wait that returned the bug. */
const LONG_UNANSWERED = 30 * DAY;
const HOPELESS = { untouchedFor: 365 * DAY, chance: 0.03 };
const NO_ANSWER = 'Closing this, as the question above has had no answer. Please reopen it if you can answer it.';

type Offer = { bug: BacklogBug; evidence: string; decision: Decision };
type Find = (condition: string, values?: object) => BacklogBug[];

function duplicates(find: Find, project: Project): Offer[] {
  const offers = find(
    "place = 'triage' and kind = 'duplicate' and grade <> 'guess' order by duplicateGroup, createdAt",
  );
  return offers.flatMap((bug) => {
    if (bug.next?.kind !== 'duplicate') return [];
    const { id, grade } = bug.next;
    const [original] = queueRows(project.db, [id]);
    return { bug, evidence: `${GRADES[grade]}: ${original?.summary ?? ''}`, decision: { kind: 'duplicate', of: id } };
  });
}

/** A commit may cite a bug only to work around it or to test it, so its subject must speak of a fix. */
const claimsFix = ({ subject }: RawCommit): boolean =>
  /\b(fix(e[sd])?|close[sd]?|resolve[sd]?)\b|^\[?(bug|issue)?\s*#?([a-z]+-)?\d+\]?\s*[:.\]-]/i.test(subject) &&
  !/\b(revert|partial|wip|work ?around)/i.test(subject);

function committed(find: Find, project: Project): Offer[] {
  const latest = new Map<string, RawCommit>();
  for (const commit of storedCommits(project.db)) for (const id of commit.cites) latest.set(id, commit);
  const resolution = trackerOf(project).resolutionFor('FIXED');
  const cited = find("reason <> 'reopened' and id in (select value from json_each(:ids))", {
    ids: JSON.stringify([...latest.keys()]),
  });
  return cited.flatMap((bug) => {
    const commit = latest.get(bug.id);
    if (!commit || !claimsFix(commit) || commit.at < (bug.createdAt ?? 0)) return [];
    const hash = commit.hash.slice(0, 10);
    const decision = { kind: 'close' as const, resolution, text: `This seems to have been fixed by commit ${hash}.` };
    return { bug, evidence: `${hash}, ${spokenDay(commit.at)}: ${commit.subject}`, decision };
  });
}

function unanswered(find: Find, project: Project): Offer[] {
  const { closingResolutions, resolutionFor } = trackerOf(project);
  const resolution = resolutionFor(
    closingResolutions.find((each) => /incomplete|insufficient|no.?response/i.test(each)) ?? 'WORKSFORME',
  );
  return find("reason = 'unanswered' and since < :before order by since", { before: Date.now() - LONG_UNANSWERED }).map(
    (bug) => ({
      bug,
      evidence: `An answer was due by ${spokenDay(bug.since ?? 0)}`,
      decision: { kind: 'close', resolution, text: NO_ANSWER },
    }),
  );
}

function orphaned(find: Find, project: Project): Offer[] {
  const bugs = find("reason = 'holderGone' order by who, createdAt desc");
  const [{ nameOf }, absenceOf] = [project.directory(), absenceTest(project)];
  const standIns = new Map<string, string>();
  for (const { id, login } of candidatesFor(
    project.db,
    bugs.map(({ id }) => id),
  ))
    if (!absenceOf(login)) getOrCreate(standIns, id, () => login);
  return bugs.map((bug) => {
    const login = standIns.get(bug.id);
    return {
      bug,
      evidence: `${nameOf(bug.who ?? '')} is gone`,
      decision: login ? { kind: 'assign', login } : { kind: 'unassign' },
    };
  });
}

function hopeless(find: Find, project: Project): Offer[] {
  const before = (getSetting(project.db, 'lastActivity') ?? 0) - HOPELESS.untouchedFor;
  return find("reason = 'new' and fixed < :chance and coalesce(bug.changedAt, createdAt) < :before order by fixed", {
    before,
    chance: HOPELESS.chance,
  })
    .filter((bug) => !isSevere(bug))
    .map((bug) => ({
      bug,
      evidence: `Untouched since ${spokenDay(bug.changedAt ?? bug.createdAt ?? 0)}; chance of a fix ${percent(bug.fixed ?? 0, 1)}`,
      decision: { kind: 'unassigned' },
    }));
}

const OFFERS: Record<CleanUpKind, (find: Find, project: Project) => Offer[]> = {
  duplicates,
  committed,
  unanswered,
  orphaned,
  hopeless,
};

/** A bug is offered in one batch only. */
export function cleanUps(project: Project): CleanUpBatch[] {
  wakeExpired(project);
  const { nameOf } = project.directory();
  const products = getSetting(project.db, 'preferences').products ?? [];
  const offered = new Set<string>();
  const find: Find = (condition, values) =>
    backlogBugs(project.db, condition, products, values).filter(({ id }) => !offered.has(id));
  return (Object.keys(CLEAN_UPS) as CleanUpKind[]).map((kind) => {
    const offers = OFFERS[kind](find, project);
    for (const { bug } of offers) offered.add(bug.id);
    const items = offers.slice(0, MOST_ITEMS).map(({ bug: { id, summary }, evidence, decision }) => ({
      id,
      summary: summary ?? '',
      evidence,
      decision,
      action: describeDecision(decision, nameOf),
    }));
    return { kind, total: offers.length, items };
  });
}
