// Replays the newest arrivals against models that have not learnt them, to find which steps can be called sure.
import { lacksOriginal, ownerOf } from '../../shared/history';
import { FEWEST_COVERED, precisionCurveOf } from '../evaluation/metrics';
import type { Fitted } from './fitted';
import { calibratedChance, fitCalibration, scoresFor, UNCALIBRATED } from './learning/calibration';
import type { Learnt } from './learning/learner';
import type { Judged, Material } from './learning/replay';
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

export function judgeTrials(
  judged: Map<Study, Map<Target, Judged>>,
  learnt: Map<Target, Learnt>,
  { past, visibility: visibilityOf }: Material,
  untaught: Target[],
): Pick<Fitted, 'curves' | 'assignmentCalibration'> {
  function firstOf(target: Target, study: Study): { confidence: number; candidate: unknown; isRight: boolean } {
    const described = judged.get(study)?.get(target) as Judged;
    const chances = (learnt.get(target) as Learnt).early.chances(described);
    const confidence = Math.max(0, ...chances);
    const place = chances.indexOf(confidence);
    return { confidence, candidate: described.candidates[place], isRight: described.isRight[place] ?? false };
  }
  /** Confident steps show their ends sooner than most, so only a bug that is still waiting is given the benefit of time. */
  function openVisibility(target: Target): (study: Study) => number {
    return (study) => (study.bug.closedAt === null && ownerOf(study.bug) === null ? visibilityOf(target, study) : 1);
  }
  function curveOf(target: Target, trials: Study[]): Curves['assign'] {
    if (untaught.includes(target)) return [];
    const visibility = openVisibility(target);
    return precisionCurveOf(
      trials.map((study) => {
        const { confidence, isRight } = firstOf(target, study);
        // A step that has not come true may yet, and is given the chance that it will.
        return { confidence, credit: isRight ? 1 : confidence * posterior(confidence, visibility(study)) };
      }),
    );
  }

  const trials = [...judged.keys()];
  const ownerVisibility = openVisibility(owned);
  const assignments = trials
    .filter(({ bug }) => hasKnownEnd(bug))
    .map((study) => {
      const who = firstOf(handedOver, study);
      const owners = judged.get(study)?.get(owner) as Judged;
      const asOwner = (learnt.get(owner) as Learnt).early.chances(owners)[owners.candidates.indexOf(who.candidate)];
      const chance = assignmentChance(who.confidence, firstOf(owned, study).confidence, asOwner ?? 0);
      return { chance, scores: scoresFor(chance), answer: Number(!who.isRight), visibility: ownerVisibility(study) };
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
      duplicate: curveOf(
        duplicate,
        trials.filter(({ bug }) => !lacksOriginal(bug)),
      ),
      // Without history the only moves are those that training made up.
      move: past.indexes.isRewound ? curveOf(component, trials) : [],
    },
  };
}
