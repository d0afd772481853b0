// Replays the newest arrivals against models that have not learnt them, to find which steps can be called sure.
import { lacksOriginal, ownerOf } from '../../shared/history';
import type { Task } from '../../shared/task';
import { precisionCurveOf } from '../evaluation/metrics';
import type { Random } from '../random';
import { type Learnt, learnPredictor } from './learning/learner';
import type { Predictor } from './learning/predictor';
import type { Judged, Material } from './learning/replay';
import { posterior } from './learning/scorer';
import { isFresh, type Study } from './learning/studies';
import { ASSIGNMENT, assignmentRow, type Curves } from './next-step';
import { hasKnownEnd } from './targets/fate';
import type { Target } from './targets/target';
import { TARGETS } from './targets/targets';

const { handedOver, fixed, fixedByReporter, owned, owner, duplicate, component } = TARGETS;
export const TRIED: Target[] = [handedOver, fixed, fixedByReporter, owned, owner, duplicate, component];

const TRIALS = { share: 0.3, most: 1000, fewest: 40 };
/** A trial is old enough to have shown its owner with at least this chance. */
const LEAST_VISIBILITY = 0.7;

export function trialsAmong({ studies, visibility }: Material): Study[] {
  const arrivals = studies.filter(
    (study) =>
      isFresh(study) && !study.isHandicapped && !study.bug.arrivedOwned && visibility(owned, study) >= LEAST_VISIBILITY,
  );
  const count = Math.min(TRIALS.most, Math.floor(TRIALS.share * arrivals.length));
  return count < TRIALS.fewest ? [] : arrivals.slice(-count);
}

export async function judgeTrials(
  judged: Map<Study, Map<Target, Judged>>,
  learnt: Map<Target, Learnt>,
  { past, visibility: visibilityOf }: Material,
  { untaught, random, task }: { untaught: Target[]; random: Random; task: Task },
): Promise<{ assignment: Predictor; curves: Curves }> {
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
  /** A step that has not come true may yet, and is given the chance that it will. */
  const creditFor = (
    confidence: number,
    isRight: boolean,
    visibility: number,
  ): { confidence: number; credit: number } => ({
    confidence,
    credit: isRight ? 1 : confidence * posterior(confidence, visibility),
  });
  function curveOf(target: Target, trials: Study[]): Curves['assign'] {
    if (untaught.includes(target)) return [];
    const visibility = openVisibility(target);
    return precisionCurveOf(
      trials.map((study) => {
        const { confidence, isRight } = firstOf(target, study);
        return creditFor(confidence, isRight, visibility(study));
      }),
    );
  }

  const trials = [...judged.keys()];
  const ownerVisibility = openVisibility(owned);
  const assignments = trials
    .filter(({ bug }) => hasKnownEnd(bug))
    .map((study) => {
      const [who, ...fate] = [handedOver, fixed, fixedByReporter, owned].map((target) => firstOf(target, study));
      const owners = judged.get(study)?.get(owner) as Judged;
      const asOwner = (learnt.get(owner) as Learnt).early.chances(owners)[owners.candidates.indexOf(who.candidate)];
      const rows = assignmentRow(who.confidence, asOwner ?? 0, {
        fixed: fate[0].confidence,
        fixedByReporter: fate[1].confidence,
        owned: fate[2].confidence,
      });
      const isRight = past.log.logins[who.candidate as number] === ownerOf(study.bug);
      return { rows, answer: Number(!isRight), visibility: ownerVisibility(study), weight: 1 };
    });
  const { predictor } = await learnPredictor(ASSIGNMENT, assignments, assignments.length, random, task);
  const assign = precisionCurveOf(
    assignments.map(({ rows, answer, visibility }) =>
      creditFor(predictor.chances({ rows })[0], answer === 0, visibility),
    ),
  );
  const curves = {
    assign,
    duplicate: curveOf(
      duplicate,
      trials.filter(({ bug }) => !lacksOriginal(bug)),
    ),
    // Without history the only moves are those that training made up.
    move: past.indexes.isRewound ? curveOf(component, trials) : [],
  };
  return { assignment: predictor, curves };
}
