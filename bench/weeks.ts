// Holds 26 weekly meetings on a real tracker, taking every suggested step, while the tracker goes its own recorded way.
// The rest of its history is then imported, and the track record is held against the arrivals scorer.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { judgedForecasts } from '../src/main/app/oversight/track-record';
import { Project } from '../src/main/app/project';
import { nodeHost } from '../src/main/cli/node-host';
import { keepFirstForecasts } from '../src/main/store/track-record';
import { getOrCreate, range } from '../src/shared/collections';
import { decisionsOf, type GradedStep } from '../src/shared/steps';
import { isoTime, WEEK } from '../src/shared/time';
import { exportOf, freshPath, PYTHON, points, run, table } from './support';
import { asOf, bugsOf, exportBetween, ReplayedProject, type RestBug } from './tracker-replay';

const WEEKS = 26;
const RETRAIN_EVERY = 13;
/** The share of the tracker's bugs that precede the first meeting. */
const START = 0.6;
const ACCEPTED = ['ASSIGNED', 'IN_PROGRESS'];

type Fields = RestBug & { status?: string };

/** Whether the last turn among a bug's versions was a reopening or a handing back. It reads nothing of Whofix's but the placeholders. */
function cameBack(versions: Fields[], isPlaceholder: (login: string) => boolean): boolean {
  let hasComeBack = false;
  for (const [n, after] of versions.slice(1).entries()) {
    const before = versions[n];
    const wasReopened = before.resolution !== '' && after.resolution === '';
    const wasAccepted =
      !wasReopened && !ACCEPTED.includes(before.status ?? '') && ACCEPTED.includes(after.status ?? '');
    if (wasReopened) hasComeBack = true;
    if (isPlaceholder(after.assigned_to)) hasComeBack ||= !isPlaceholder(before.assigned_to);
    else if (after.assigned_to !== before.assigned_to || wasAccepted) hasComeBack = false;
  }
  return hasComeBack && versions.at(-1)?.resolution === '';
}

const SCORE = `
import json, sys
from arrivals import Tracker, judge
tracker, steps = Tracker(sys.argv[1]), json.load(open(sys.argv[2]))
def verdict(id):
    figures = judge(tracker, {id: {"next": steps[id] | {"grade": "sure"}}}).get("next", {})
    return figures["precision"] == 100 if figures.get("n") else None
print(json.dumps({id: verdict(id) for id in steps}))
`;

/** The track record beside the scorer's verdicts, on the first forecasts that both can judge. */
function compareWithScorer(tracker: string, project: Project, steps: Map<string, GradedStep>): (string | number)[] {
  const path = freshPath('steps.json');
  writeFileSync(path, JSON.stringify(Object.fromEntries(steps)));
  const verdicts: Record<string, boolean | null> = JSON.parse(run([PYTHON, '-c', SCORE, exportOf(tracker), path]));
  const both = judgedForecasts(project).filter(({ id, right }) => right !== null && typeof verdicts[id] === 'boolean');
  const share = (test: (forecast: (typeof both)[number]) => unknown): string =>
    points(both.filter(test).length / both.length);
  return [
    both.length,
    share(({ right }) => right),
    share(({ id }) => verdicts[id]),
    share(({ id, right }) => right === verdicts[id]),
  ];
}

async function replay(tracker: string, withHistory: boolean): Promise<(string | number)[]> {
  const bugs = bugsOf(tracker).sort((a, b) => a.creation_time.localeCompare(b.creation_time));
  const byId = new Map(bugs.map((bug) => [bug.id, bug]));
  const start = Date.parse(bugs[Math.floor(START * bugs.length)].creation_time);
  const project = new ReplayedProject('weeks');
  const { app } = project;
  const firstSteps = new Map<string, GradedStep>();
  const opened = (): Project =>
    new Project(project.path, nodeHost(resolve('.'), false), { name: 'bench' }, { mayCreate: false });
  const totals = { decisions: 0, cameBack: 0, visible: 0, returned: 0, conflicts: 0, onClosed: 0 };

  for (const week of range(WEEKS + 1)) {
    const [after, upTo] = [
      week === 0 ? '' : String(isoTime(start + (week - 1) * WEEK)),
      String(isoTime(start + week * WEEK)),
    ];
    const changed = exportBetween(bugs, after, upTo);
    await project.import(changed, withHistory);
    const meeting = (await app.call('queue', { view: 'meeting' })).ids;
    const placeholders = new Set(await app.call('nonPeople', {}));
    for (const { id, creation_time, history = [] } of week === 0 ? [] : changed) {
      const times = [
        [creation_time, after].sort()[1],
        ...history.map(({ when }) => when).filter((when) => when > after),
      ];
      const versions = times.map((time) => asOf(byId.get(id) as RestBug, time));
      const test = (some: Fields[]): boolean => cameBack(some, (login) => placeholders.has(login));
      if (!test(versions)) continue;
      totals.cameBack++;
      // Two exports show only the week's first and last state, and of a new bug only the last.
      if (!withHistory && (creation_time > after || !test([versions[0], versions[versions.length - 1]]))) continue;
      totals.visible++;
      if (meeting.includes(String(id))) totals.returned++;
      else
        console.error(`Bug ${id} did not return in week ${week}: ${(await app.call('bug', { id: String(id) })).why}`);
    }
    const conflicts = await app.call('rows', await app.call('queue', { view: 'conflicts' }));
    totals.conflicts = conflicts.length;
    totals.onClosed += conflicts.filter(({ resolution }) => resolution).length;

    if (week === WEEKS) break;
    if (week % RETRAIN_EVERY === 0) await project.run('startTraining', {});
    const suggestions = await app.call('suggest', { ids: meeting, reporterApart: true });
    // Ranking the whole backlog every week, as the app does, would add nothing to what is measured here.
    const file = opened();
    keepFirstForecasts(file.db, suggestions);
    file.close();
    for (const { id, next } of suggestions) {
      getOrCreate(firstSteps, id, () => next);
      const decisions = decisionsOf(next).map((decision) => ({ id, decision }));
      // A duplicate that would close a circle is refused, as it should be.
      await app.call('decide', { decisions }).then(
        () => totals.decisions++,
        (error) => console.error(error.message),
      );
    }
    await app.call('finishMeeting', {});
  }
  await project.import(
    exportBetween(bugs, String(isoTime(start + WEEKS * WEEK)), String(isoTime(Date.now()))),
    withHistory,
  );
  await app.close();
  const file = opened();
  const comparison = compareWithScorer(tracker, file, firstSteps);
  file.close();
  return [tracker, withHistory ? 'with' : 'without', ...Object.values(totals), ...comparison];
}

const row = table(
  'Tracker',
  'History',
  'Bugs decided',
  'Came back',
  'The exports show it',
  'Returned to the meeting',
  'Conflicts at the end',
  'Conflicts on closed bugs, in any week',
  'Steps judged by both',
  'Right, by the track record',
  'By the scorer',
  'Verdicts that agree',
);
for (const tracker of process.argv.length > 2 ? process.argv.slice(2) : ['more/jdt', 'xamarin'])
  for (const withHistory of [true, false]) row(...(await replay(tracker, withHistory)));
