// What the papers' models have in common: each gives every known fixer a score, and leaves
// holding out, calibrating and ranking to this file.
import { z } from 'zod';
import { chunks } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { type History, isFixed, type Report } from '../../shared/history';
import type { ModelCost, ModelData } from '../../shared/models';
import { type Candidate, type Explanation, NO_REASONS } from '../../shared/ranking';
import { joinRows } from '../arithmetic';
import type { Fit, Model, Ranker, Source, TrainingContext } from '../model';
import { type ScoredCase, softmax } from '../probability';
import { type Fix, fairCases, leastLoss, matchedTemperature, newcomerShare } from './calibration';
import { splitRows } from './tensor/sequences';
import type { LoopResult } from './tensor/training-loop';
import { learnWords, type Words } from './text/word-vectors';

export interface Lesson extends TrainingContext {
  history: History;
  people: string[];
  /** By fix time. */
  fixes: Fix[];
  /** The newest fixes, which may be scored but not learnt. */
  heldOut: Fix[];
  /** When the model is learnt again with nothing held out: what the first time gave. */
  draft?: ModelData;
  /** The history's vocabulary and word vectors. They owe nothing to the fixes, so learning again reuses them. */
  words(read: (report: Report) => string[], width: number): Promise<Words>;
}

export interface Learnt {
  data: ModelData;
  loop: LoopResult;
  cost: ModelCost;
  heldOutScores: Float32Array[];
  /**
   * Learns the held-out fixes too, and may give their scores from just before it learnt each.
   * A method without it is learnt again from the start.
   */
  catchUp?(): Promise<{ data: ModelData; cases?: ScoredCase[] }>;
}

export interface Scorer {
  /** For each report, a score for each person. */
  score(reports: Report[]): Promise<Float32Array[]>;
  explain?(report: Report, people: number[]): Promise<Omit<Explanation, 'login'>[]>;
}

export interface Method {
  learn(lesson: Lesson): Promise<Learnt>;
  load(source: Source, people: string[]): Promise<Scorer>;
}

const FEWEST_FIXES = 20;
const HELD_OUT = { share: 0.1, most: 1000 };
const REPORTS_PER_CALL = 64;

const settingsSchema = z.object({
  own: z.unknown(),
  people: z.array(z.string()),
  temperature: z.number().positive(),
  /** The chance that is kept back for people whom the model has never seen. */
  newcomers: z.number().default(0),
  /** The bugs whose probabilities, from before the model learnt them, are in the array `heldOut`. */
  heldOut: z.array(z.string()),
});

/** For the training loop: the cross-entropy of the held-out fixes, at its best temperature. */
export function heldOutLoss(
  { fixes, heldOut }: Lesson,
  score: () => Promise<Float32Array[]>,
): () => Promise<number | null> {
  return async () => {
    const cases = heldOut.length > 0 ? fairCases(await score(), heldOut, fixes) : [];
    return cases.length > 0 ? leastLoss(cases) : null;
  };
}

/** Bounds the memory that scoring takes. */
export async function inBatches<Item>(
  items: Item[],
  score: (batch: Item[]) => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  const scores: Float32Array[] = [];
  for (const batch of chunks(items, REPORTS_PER_CALL)) scores.push(...(await score(batch)));
  return scores;
}

function chancesOf(scores: Float32Array, temperature: number, newcomers: number): Float64Array {
  return softmax(scores, temperature).map((chance) => chance * (1 - newcomers));
}

function rankingOf(people: string[], chances: ArrayLike<number>): Candidate[] {
  return people.map((login, n) => ({ login, probability: chances[n] }));
}

async function train(method: Method, history: History, context: TrainingContext): Promise<Fit> {
  const fixed = history.bugs.filter(isFixed).sort((a, b) => a.closedAt - b.closedAt);
  const people = [...new Set(fixed.map(({ fixer }) => fixer))];
  if (fixed.length < FEWEST_FIXES || people.length < 2) {
    throw new UserError(
      `This model needs at least ${FEWEST_FIXES} fixed bugs and two fixers, and the project has ${fixed.length} and ${people.length}.`,
    );
  }
  const answers = new Map(people.map((login, n) => [login, n]));
  const all = fixed.map((bug) => ({ bug, answer: answers.get(bug.fixer) as number }));
  const { validationShare, options } = context;
  const spared = Math.ceil(
    validationShare ? validationShare * all.length : Math.min(HELD_OUT.most, HELD_OUT.share * all.length),
  );
  const [fixes, heldOut] = [all.slice(0, -spared), all.slice(-spared)];
  let words: Promise<Words> | undefined;
  const lesson: Lesson = {
    ...context,
    history,
    people,
    fixes,
    heldOut,
    words(read, width) {
      words ??= learnWords(history.bugs, read, width, context);
      return words;
    },
  };
  const { data: draft, loop, cost, heldOutScores, catchUp } = await method.learn(lesson);

  // The held-out fixes are the newest, and so say most about today's team.
  const again = { ...lesson, fixes: all, heldOut: [], draft, options: { ...options, epochs: loop.bestEpoch } };
  const finish = catchUp ?? (async () => ({ data: (await method.learn(again)).data, cases: undefined }));
  const { data, cases } = validationShare ? { data: draft, cases: undefined } : await finish();

  const newcomers = newcomerShare(all);
  const early = matchedTemperature(fairCases(heldOutScores, heldOut, fixes));
  const temperature = cases ? matchedTemperature(cases) : early;
  const scored = heldOut.map(({ bug }, n) => ({
    bug,
    chances: chancesOf(heldOutScores[n], early, newcomers),
  }));
  const unseen = scored.filter(({ bug }) => bug.filedAt > fixes[fixes.length - 1].bug.closedAt);
  return {
    data: {
      settings: { own: data.settings, people, temperature, newcomers, heldOut: unseen.map(({ bug }) => bug.id) },
      arrays: { ...data.arrays, heldOut: joinRows(unseen.map(({ chances }) => chances)) },
    },
    examples: fixes.length,
    loop,
    cost,
  };
}

async function load(method: Method, source: Source): Promise<Ranker> {
  const { own, people, temperature, newcomers } = settingsSchema.parse(source.data.settings);
  const scorer = await method.load({ ...source, data: { ...source.data, settings: own } }, people);
  return {
    rank: async (reports) =>
      (await inBatches(reports, scorer.score)).map((scores) =>
        rankingOf(people, chancesOf(scores, temperature, newcomers)),
      ),
    async explain(report, logins) {
      const known = logins.filter((login) => people.includes(login));
      const reasons = await scorer.explain?.(
        report,
        known.map((login) => people.indexOf(login)),
      );
      return logins.map((login) => ({ login, ...(reasons?.[known.indexOf(login)] ?? NO_REASONS) }));
    },
  };
}

export function modelOf(method: Method): Model {
  return {
    train: (history, context) => train(method, history, context),
    load: (source) => load(method, source),
    heldOutRankings({ settings, arrays }) {
      const { people, heldOut } = settingsSchema.parse(settings);
      return new Map(splitRows(arrays.heldOut, people.length).map((row, n) => [heldOut[n], rankingOf(people, row)]));
    },
  };
}
