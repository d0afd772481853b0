// Turns past bugs into examples for any target, in one pass through time.
import { getOrCreate } from '../../../shared/collections';
import type { History } from '../../../shared/history';
import type { Task } from '../../../shared/task';
import type { Random } from '../../random';
import { type Corpus, corpusOf } from '../../text/corpus';
import { indexesOf } from '../past/indexes';
import { Past, Query } from '../query';
import type { Target } from '../targets/target';
import type { Described } from './predictor';
import type { Choice } from './scorer';
import { reportIn, type Study, studiesOf } from './studies';
import { type Visibility, visibilityAmong } from './visibility';

/** Where each candidate is a choice of its own, most are wrong. This share of those stands for them all. */
const WRONG_KEPT = 0.25;
/** The answer to a like question counts for less than a true one. */
const STAND_IN_WEIGHT = 0.4;

/** What training learns from. */
export interface Material {
  past: Past;
  corpus: Corpus;
  studies: Study[];
  visibility: Visibility;
}

export async function materialFor(history: History, random: Random): Promise<Material> {
  const [corpus, past] = [await corpusOf(history), new Past(await indexesOf(history))];
  const studies = studiesOf(corpus, history, random);
  return { past, corpus, studies, visibility: visibilityAmong(studies, past) };
}

export interface Example extends Choice {
  study: Study;
  candidates: unknown[];
}

/** A description, with what came true. */
export interface Judged extends Described {
  isRight: boolean[];
}

/** The right candidate's place. Their number means "none". */
export const answerAmong = (isRight: boolean[]): number =>
  isRight.includes(true) ? isRight.indexOf(true) : isRight.length;

/**
 * Describes each target's studies by what was known at their time. `trials` are also described, whole,
 * for every target in `tried`.
 */
export async function replay(
  { past, corpus, studies, visibility }: Material,
  targets: Target[],
  { trials, tried }: { trials: Study[]; tried: Target[] },
  random: Random,
  task: Task,
): Promise<{ examples: Map<Target, Example[]>; judged: Map<Study, Map<Target, Judged>> }> {
  const selections = targets.map((target) => target.select(studies, past));
  const wanted = new Map<Study, Set<Target>>(trials.map((study) => [study, new Set(tried)]));
  targets.forEach((target, n) => {
    for (const study of selections[n]) getOrCreate(wanted, study, () => new Set()).add(target);
  });

  const judged = new Map<Study, Map<Target, Judged>>();
  for (const [study, asked] of [...wanted].sort(([a], [b]) => a.time - b.time)) {
    const query = new Query(past, reportIn(study, corpus), study.time, study.isAlone ? study.time - 1 : undefined);
    const judge = (target: Target): [Target, Judged] => {
      const { candidates, rows } = target.describe(query);
      return [target, { candidates, rows, isRight: candidates.map((each) => target.isRight(each, study, query)) }];
    };
    judged.set(study, new Map(Array.from(asked, judge)));
    await task.report({ stage: 'Replaying the history', fraction: judged.size / wanted.size });
  }

  const examples = targets.map((target, n): [Target, Example[]] => {
    const examplesIn = (study: Study): Example[] => {
      const { candidates, rows, isRight } = (judged.get(study) as Map<Target, Judged>).get(target) as Judged;
      const isStandIn = target.isStandIn?.(study);
      const common = {
        study,
        candidates,
        visibility: visibility(target, study),
        isStandIn,
        weight: (isStandIn ? STAND_IN_WEIGHT : 1) / (target.keptShare?.(study, past) ?? 1),
      };
      const answer = answerAmong(isRight);
      if (target.isExclusive) return candidates.length > 0 ? [{ ...common, rows, answer }] : [];
      const width = target.features.length;
      return isRight.flatMap((right, place) => {
        if (!right && random() >= WRONG_KEPT) return [];
        return {
          ...common,
          rows: rows.subarray(place * width, (place + 1) * width),
          answer: Number(!right),
          weight: right ? 1 : 1 / WRONG_KEPT,
        };
      });
    };
    return [target, selections[n].flatMap(examplesIn)];
  });
  return {
    examples: new Map(examples),
    judged: new Map(trials.map((study) => [study, judged.get(study) as Map<Target, Judged>])),
  };
}
