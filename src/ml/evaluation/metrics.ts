import { mean, sum } from '../../shared/collections';
import { type Accuracy, DEEPEST_RANK, DEPTHS, type ModelEvaluation } from '../../shared/evaluation';
import type { FixedBug } from '../../shared/history';
import type { OperatingPoint } from '../../shared/models';
import { type Candidate, ifNotReporter } from '../../shared/ranking';

/** How one bug went. */
export interface Trial {
  /** The fixer's place, from 1; `UNLISTED` if they were not listed. */
  rank: number;
  /** The first candidate's probability. */
  confidence: number;
}

/** Not infinity, which JSON cannot hold. */
export const UNLISTED = Number.MAX_SAFE_INTEGER;
const CALIBRATION_BINS = 10;
const CURVE_POINTS = 200;
/** A precision measured on fewer bugs than this is noise. */
export const FEWEST_COVERED = 20;

export const hitRate = (trials: Trial[], depth = 1): number => mean(trials.map(({ rank }) => Number(rank <= depth)));
const surestFirst = (trials: Trial[]): Trial[] => trials.toSorted((a, b) => b.confidence - a.confidence);

/** How a ranking did, and if the reporter did not fix the bug, how it did with the reporter struck out. */
export function trialsOf(
  ranking: Candidate[],
  { fixer, reporter }: FixedBug,
): { all: Trial; handedOver: Trial | null } {
  const trialOf = (listed: Candidate[]): Trial => ({
    rank: listed.findIndex(({ login }) => login === fixer) + 1 || UNLISTED,
    confidence: listed[0]?.probability ?? 0,
  });
  return { all: trialOf(ranking), handedOver: fixer === reporter ? null : trialOf(ifNotReporter(ranking, reporter)) };
}

/** At each depth K: the share of a developer's bugs among the K likeliest for them, as a mean over developers. */
export function recallOf(rankings: Candidate[][], fixers: string[]): number[] {
  const chances = rankings.map((ranking) => new Map(ranking.map(({ login, probability }) => [login, probability])));
  const places = Array.from(new Set(fixers), (login) => {
    const bugs = fixers.map((fixer, n) => ({ isTheirs: fixer === login, chance: chances[n].get(login) ?? 0 }));
    bugs.sort((a, b) => b.chance - a.chance);
    return bugs.flatMap(({ isTheirs, chance }, place) => (!isTheirs ? [] : chance > 0 ? place + 1 : UNLISTED));
  });
  return DEPTHS.map((depth) => mean(places.map((own) => mean(own.map((place) => Number(place <= depth))))));
}

/** McNemar's exact two-sided test, on whether two models had the same bugs' fixers within `depth`. */
export function significanceOf(first: Trial[], second: Trial[], depth: number): number {
  const gaps = first.map(({ rank }, n) => Number(rank <= depth) - Number(second[n].rank <= depth));
  const differing = gaps.filter((gap) => gap !== 0).length;
  const fewer = (differing - Math.abs(sum(gaps))) / 2;
  let tail = 0;
  for (let k = 0, logChance = -differing * Math.LN2; k <= fewer; k++) {
    tail += Math.exp(logChance);
    logChance += Math.log((differing - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}

export function accuracyOf(trials: Trial[]): Accuracy {
  return {
    bugs: trials.length,
    top: Array.from({ length: DEEPEST_RANK }, (_, n) => hitRate(trials, n + 1)),
    meanReciprocalRank: mean(trials.map(({ rank }) => 1 / rank)),
  };
}

/** Stated against actual chance in bins of equal size, and the mean gap between them. */
export function calibrationOf(trials: Trial[]): Pick<ModelEvaluation, 'calibration' | 'calibrationError'> {
  const sorted = surestFirst(trials).reverse();
  const edge = (bin: number): number => Math.floor((bin * sorted.length) / CALIBRATION_BINS);
  const calibration = Array.from({ length: CALIBRATION_BINS }, (_, bin) => sorted.slice(edge(bin), edge(bin + 1)))
    .filter((bin) => bin.length > 0)
    .map((bin) => ({ stated: mean(bin.map(({ confidence }) => confidence)), actual: hitRate(bin), bugs: bin.length }));
  const gaps = calibration.map(({ stated, actual, bugs }) => Math.abs(stated - actual) * bugs);
  return { calibration, calibrationError: sum(gaps) / Math.max(1, trials.length) };
}

/** Precision against coverage, from the narrowest coverage to the widest. `credit` is 1 for a step that was right. */
export function precisionCurveOf(
  trials: { confidence: number; credit: number }[],
  fewest = FEWEST_COVERED,
): OperatingPoint[] {
  const sorted = trials.toSorted((a, b) => b.confidence - a.confidence);
  const stride = Math.ceil(sorted.length / CURVE_POINTS);
  let [credits, last] = [0, Number.NEGATIVE_INFINITY];
  return sorted.flatMap(({ confidence, credit }, n) => {
    credits += credit;
    const isDue = n >= last + stride || n === sorted.length - 1;
    if (n + 1 < fewest || !isDue || sorted[n + 1]?.confidence === confidence) return [];
    last = n;
    return { confidence, steps: n + 1, precision: credits / (n + 1) };
  });
}

/** The chance that a trial that came true had more confidence than one that did not. */
export function areaUnderCurve(trials: Trial[]): number | null {
  const [hits, misses] = [true, false].map((isHit) =>
    trials.flatMap(({ rank, confidence }) => ((rank === 1) === isHit ? confidence : [])),
  );
  const beaten = hits.map((hit) => mean(misses.map((miss) => (1 + Math.sign(hit - miss)) / 2)));
  return hits.length > 0 && misses.length > 0 ? mean(beaten) : null;
}
