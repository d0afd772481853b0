// Chooses Fusion's settings by leaving one tracker out. Usage: tsx bench/settings.ts [TRACKER...]
// Each tracker's losses are kept in .cache/bench, so that trackers can be run side by side before the table is printed.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { historyBefore } from '../src/ml/evaluation/protocols';
import { seededRandom } from '../src/ml/random';
import { type Learning, learnPredictor } from '../src/ml/triage/learning/learner';
import { type Example, type Judged, materialFor, replay } from '../src/ml/triage/learning/replay';
import { isFresh } from '../src/ml/triage/learning/studies';
import type { Target } from '../src/ml/triage/targets/target';
import { TARGETS } from '../src/ml/triage/targets/targets';
import { getOrCreate, mean, range } from '../src/shared/collections';
import type { History } from '../src/shared/history';
import { FIX_HORIZON } from '../src/shared/questions';
import { SILENT } from '../test/support/history';
import { ARRIVAL_TRACKERS, historyOf, points, scratchPath, table } from './support';

const CUT_OFFS = range(8).map((n) => 0.5 + 0.05 * n);
const ARRIVALS = 400;

interface Setting {
  learning?: Partial<Learning>;
  /** Features to do without. */
  without?: RegExp;
  /** The weight of each stand-in; at zero they are left out. */
  standIns?: number;
}

const LEARNING: Record<string, Setting> = {
  ...Object.fromEntries([0.1, 0.3, 1, 3].map((pull) => [`pull ${pull}`, { learning: { pull } }])),
  ...Object.fromEntries([0.004, 0.01, 0.025].map((rate) => [`rate ${rate}`, { learning: { rate } }])),
  'passes 7': { learning: { passes: 7 } },
  'half-life 5000': { learning: { halfLife: 5000 } },
};

/** The alternatives to each question's present settings. */
const SETTINGS: Partial<Record<keyof typeof TARGETS, Record<string, Setting>>> = {
  handedOver: {
    ...LEARNING,
    'fixes alone': { standIns: 0 },
    'stand-ins as fixes': { standIns: 1 },
    'no holdings': { without: /^(holds|given)\./ },
    'no 4-grams': { without: /^summaries\./ },
    'no new filings': { without: /^since\.|report\.(3|8|10|30)\b/ },
  },
  selfFixed: LEARNING,
  fixed: LEARNING,
  owned: LEARNING,
  owner: LEARNING,
  duplicate: LEARNING,
  component: {
    ...LEARNING,
    'passes 4': { learning: { passes: 4 } },
    'no faint matches': { without: /similarLoosely/ },
  },
  lacks: LEARNING,
};
const QUESTIONS = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[];
const PRESENT = 'present';

/** By question and setting: the mean log loss, and how often a right answer came first. */
type Losses = Record<string, Record<string, { loss: number; first: number }>>;

/** The bugs that arrive after the cut-off, described as of it and judged by what became of them. */
async function arrivalsAfter(whole: History, now: number, last: number, targets: Target[]): Promise<Judged[][]> {
  const random = seededRandom(1);
  const material = await materialFor({ ...whole, bugs: whole.bugs.slice(0, last) }, random);
  const trials = material.studies
    .filter((study) => isFresh(study) && study.from >= now)
    .map((study) => ({ ...study, time: now, isHandicapped: false, isBare: false, isAlone: false }));
  const { judged } = await replay(material, [], { trials, tried: targets }, random, SILENT);
  return targets.map((target) =>
    target
      .select(trials, material.past)
      .filter((study) => !target.isStandIn?.(study) && !study.bug.arrivedOwned)
      .map((study) => judged.get(study)?.get(target) as Judged),
  );
}

async function trialsOf(
  target: Target,
  { learning, without, standIns }: Setting,
  examples: Example[],
  arrivals: Judged[],
) {
  const isDropped = target.features.map(({ name }) => without?.test(name));
  const blanked = <Item extends { rows: Float32Array }>(item: Item): Item =>
    without ? { ...item, rows: item.rows.map((value, n) => (isDropped[n % isDropped.length] ? 0 : value)) } : item;
  const choices = examples
    .map((example) => blanked(example.isStandIn ? { ...example, weight: standIns ?? example.weight } : example))
    .filter(({ weight }) => weight > 0);
  const problem = { ...target, learning: { ...target.learning, ...learning } };
  const { predictor } = await learnPredictor(problem, choices, choices.length, seededRandom(1), SILENT);
  return arrivals.map((arrival) => {
    const [chances, { isRight }] = [predictor.chances(blanked(arrival), target.isExclusive), arrival];
    const likelihoods = target.isExclusive
      ? [chances[isRight.indexOf(true)] ?? 1 - chances.length * mean(chances)]
      : chances.map((chance, n) => (isRight[n] ? chance : 1 - chance));
    const first = isRight.includes(true) ? [Number(isRight[chances.indexOf(Math.max(...chances))])] : [];
    return { loss: mean(likelihoods.map((chance) => -Math.log(chance + 1e-6))), first };
  });
}

async function lossesOn(tracker: string): Promise<Losses> {
  const whole = historyOf(tracker);
  const ripe = whole.bugs.filter(({ filedAt }) => filedAt + FIX_HORIZON <= whole.now).length;
  const targets: Target[] = QUESTIONS.map((name) => TARGETS[name]);
  const trials = QUESTIONS.map(() => new Map<string, Awaited<ReturnType<typeof trialsOf>>>());
  for (const share of CUT_OFFS) {
    const start = Math.floor(share * ripe);
    const before = historyBefore(whole, { cutOff: whole.bugs[start].filedAt, bugs: [] });
    const arrivals = await arrivalsAfter(whole, before.now, start + Math.min(ARRIVALS, 0.05 * ripe), targets);
    const random = seededRandom(1);
    const { examples } = await replay(
      await materialFor(before, random),
      targets,
      { trials: [], tried: [] },
      random,
      SILENT,
    );
    for (const [n, target] of targets.entries()) {
      const own = examples.get(target) as Example[];
      // Without history, the only moves are made up.
      if (own.length === 0 || (target === TARGETS.component && !whole.isRewound)) continue;
      for (const [name, setting] of Object.entries({ [PRESENT]: {}, ...SETTINGS[QUESTIONS[n]] }))
        getOrCreate(trials[n], name, () => []).push(...(await trialsOf(target, setting, own, arrivals[n])));
    }
  }
  const summary = (some: Awaited<ReturnType<typeof trialsOf>>) => ({
    loss: mean(some.map(({ loss }) => loss)),
    first: mean(some.flatMap(({ first }) => first)),
  });
  return Object.fromEntries(
    QUESTIONS.map((question, n) => [
      question,
      Object.fromEntries(Array.from(trials[n], ([name, some]) => [name, summary(some)])),
    ]),
  );
}

const pathFor = (tracker: string): string => scratchPath(`settings-${tracker}.json`);
const asked = process.argv.slice(2);
for (const tracker of asked.length > 0 ? asked : ARRIVAL_TRACKERS.filter((each) => !existsSync(pathFor(each))))
  writeFileSync(pathFor(tracker), JSON.stringify(await lossesOn(tracker)));

if (asked.length === 0) {
  const all: Losses[] = ARRIVAL_TRACKERS.map((tracker) => JSON.parse(readFileSync(pathFor(tracker), 'utf8')));
  const row = table(
    'Question',
    'Trackers',
    'Loss',
    'Left out',
    'First',
    'Left out',
    'Best on all',
    'Chosen without each',
  );
  for (const question of QUESTIONS) {
    const trackers = all.map((losses) => losses[question]).filter((losses) => PRESENT in losses);
    const bestOn = (some: typeof trackers): string =>
      Object.keys(trackers[0]).sort((a, b) => mean(some.map((each) => each[a].loss - each[b].loss)))[0];
    const chosen = trackers.map((left) => bestOn(trackers.filter((other) => other !== left)));
    const [present, leftOut] = [trackers.map((each) => each[PRESENT]), trackers.map((each, n) => each[chosen[n]])];
    row(
      question,
      trackers.length,
      ...[present, leftOut].map((some) => mean(some.map(({ loss }) => loss)).toFixed(4)),
      ...[present, leftOut].map((some) =>
        TARGETS[question].learnsFromNone ? '' : points(mean(some.map(({ first }) => first))),
      ),
      bestOn(trackers),
      [...new Set(chosen)].join(', '),
    );
  }
}
