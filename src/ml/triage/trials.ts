// Replays the newest arrivals against models that have not learnt them, to find which steps can be called sure.
import { lacksOriginal, ownerOf } from '../../shared/history';
import { FEWEST_COVERED, precisionCurveOf } from '../evaluation/metrics';
import type { Fitted } from './fitted';
import { type Calibration, calibratedChance, fitCalibration, scoresFor, UNCALIBRATED } from './learning/calibration';
import type { Learnt } from './learning/learner';
import { Predictor } from './learning/predictor';
import { answerAmong, type Judged, type Material } from './learning/replay';
import { posterior } from './learning/scorer';
import { isFresh, type Study } from './learning/studies';
import { assignmentChance, type Curves } from './next-step';
import { hasKnownEnd } from './targets/fate';
import type { Target } from './targets/target';
import { TARGETS } from './targets/targets';

const { handedOver, owned, owner, duplicate, component } = TARGETS;
export const TRIED: Target[] = [handedOver, owned, owner, duplicate, component];

const TRIALS = { share: 0.3, most: 1000, fewest: 40 };
/** A trial is old enough to have shown its owner with at least this chance. */
const LEAST_VISIBILITY = 0.7;
/** Long shots are the great majority, and would decide a calibration that is meant for the rest. */
const LEAST_CALIBRATED = 0.3;

export function trialsAmong({ studies, visibility }: Material): Study[] {
  const arrivals = studies.filter(
    (study) =>
      isFresh(study) && !study.isHandicapped && !study.bug.arrivedOwned && visibility(owned, study) >= LEAST_VISIBILITY,
  );
  const count = Math.min(TRIALS.most, Math.floor(TRIALS.share * arrivals.length));
  return count < TRIALS.fewest ? [] : arrivals.slice(-count);
}

/** Confident steps show their ends sooner than most, so only a bug that is still waiting is given the benefit of time. */
function visibilityOf({ visibility }: Material, target: Target, study: Study): number {
  return study.bug.closedAt === null && ownerOf(study.bug) === null ? visibility(target, study) : 1;
}

/** Duplicates and moves are rare, and how often they are recorded changes with a tracker's habits. */
export const RARE: Target[] = [duplicate, component];
const RARE_CALIBRATION: Calibration = { scale: 0.9, shift: -0.6, doubt: 0 };
const RARE_FREEDOM = 3;

const isJudgeable = (target: Target, { bug }: Study): boolean => target !== duplicate || !lacksOriginal(bug);

/** Sets a rare answer's chances by how often it came true in the trials. */
export function calibratedOnTrials(
  target: Target,
  learnt: Learnt,
  judged: Map<Study, Map<Target, Judged>>,
  material: Material,
): Learnt {
  const cases = [...judged].flatMap(([study, descriptions]) => {
    const { rows, isRight } = descriptions.get(target) as Judged;
    if (!isJudgeable(target, study)) return [];
    return {
      scores: learnt.early.scorer.scores(rows),
      answer: answerAmong(isRight),
      visibility: visibilityOf(material, target, study),
    };
  });
  const calibration = fitCalibration(cases, RARE_CALIBRATION, RARE_FREEDOM);
  const [predictor, early] = [learnt.predictor, learnt.early].map(({ scorer }) => new Predictor(scorer, calibration));
  return { ...learnt, predictor, early };
}

export function judgeTrials(
  judged: Map<Study, Map<Target, Judged>>,
  learnt: Map<Target, Learnt>,
  material: Material,
  untaught: Target[],
): Pick<Fitted, 'curves' | 'assignmentCalibration'> {
  const trials = [...judged.keys()];
  function firstOf(target: Target, study: Study): { confidence: number; candidate: unknown; isRight: boolean } {
    const described = judged.get(study)?.get(target) as Judged;
    const chances = (learnt.get(target) as Learnt).early.chances(described);
    const confidence = Math.max(0, ...chances);
    const place = chances.indexOf(confidence);
    return { confidence, candidate: described.candidates[place], isRight: described.isRight[place] ?? false };
  }
  function curveOf(target: Target): Curves['assign'] {
    if (untaught.includes(target)) return [];
    return precisionCurveOf(
      trials
        .filter((study) => isJudgeable(target, study))
        .map((study) => {
          const { confidence, isRight } = firstOf(target, study);
          // A step that has not come true may yet, and is given the chance that it will.
          return {
            confidence,
            credit: isRight ? 1 : confidence * posterior(confidence, visibilityOf(material, target, study)),
          };
        }),
    );
  }

  const assignments = trials
    .filter(({ bug }) => hasKnownEnd(bug))
    .map((study) => {
      const who = firstOf(handedOver, study);
      const owners = judged.get(study)?.get(owner) as Judged;
      const asOwner = (learnt.get(owner) as Learnt).early.chances(owners)[owners.candidates.indexOf(who.candidate)];
      const chance = assignmentChance(who.confidence, firstOf(owned, study).confidence, asOwner ?? 0);
      return {
        chance,
        scores: scoresFor(chance),
        answer: Number(!who.isRight),
        visibility: visibilityOf(material, owned, study),
      };
    });
  const contenders = assignments.filter(({ chance }) => chance >= LEAST_CALIBRATED);
  const assignmentCalibration = fitCalibration(contenders, UNCALIBRATED);
  // The surest assignments are too few to count by themselves, so the fit to them all says how often they are right.
  const smoothed = assignments.map(({ chance }) => calibratedChance(chance, assignmentCalibration));
  const credited = smoothed.map((chance) => ({ confidence: chance, credit: chance }));
  return {
    assignmentCalibration,
    curves: {
      assign: precisionCurveOf(credited, contenders.length < FEWEST_COVERED ? FEWEST_COVERED : 1),
      duplicate: curveOf(duplicate),
      // Without history the only moves are those that training made up.
      move: material.past.indexes.isRewound ? curveOf(component) : [],
    },
  };
}
