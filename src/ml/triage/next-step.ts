// From the answers to one graded step.
import type { OperatingPoint } from '../../shared/models';
import type { Grade, StepKind } from '../../shared/steps';

/** Replay can tell whether these kinds of step were right, so only they can be sure. */
const MEASURED_KINDS = ['assign', 'duplicate', 'move'] as const;
export type Curves = Record<(typeof MEASURED_KINDS)[number], OperatingPoint[]>;

const LIKELY = 0.5;
/** The chance from which each is proposed in place of an assignment. Looking at a possible duplicate costs little. */
export const WORTH_PROPOSING = { duplicate: 0.3, move: 0.35, needinfo: 0.3, park: 0.85 };
/** A bug is not parked while someone is this likely to end up with it, and goes to no outsider who is less so. */
const WORTH_ASSIGNING = 0.25;

export interface Outlook {
  fixed: number;
  fixedByReporter: number;
  owned: number;
}

/** The mean of two estimates: that it ends with someone and if so with them, and that it ends with them. */
export const assignmentChance = (ifHandedOver: number, owned: number, asOwner: number): number =>
  (ifHandedOver * owned + asOwner) / 2;

/** The chance of the best step of each kind that there is. `reporter` is an assignment to the reporter. */
export type Options = Partial<Record<StepKind | 'reporter', number>>;

/** Sure steps could carry a long shot along with them, so each must have this share of the target by itself. */
const OWN_SHARE_OF_TARGET = 3 / 4;

/** However few steps were replayed, their precision may not lie further below the target than this. */
const LARGEST_SHORTFALL = 0.05;

/** The lowest chance at which the replayed steps reached the target, to within their standard error. */
export function sureFrom(curve: OperatingPoint[], target: number): number {
  const widest = curve.findLast(
    ({ precision, confidence, steps }) =>
      target - precision <= Math.min(LARGEST_SHORTFALL, Math.sqrt((target * (1 - target)) / steps)) &&
      confidence >= OWN_SHARE_OF_TARGET * target,
  );
  return widest?.confidence ?? Number.POSITIVE_INFINITY;
}

interface Allowances {
  mayPark?: boolean;
  /** They have never held a bug here, and have offered no help with this one. */
  isReporterOutsider?: boolean;
}

/** `curves` is null where no replay stands behind the chances. */
export function chooseStep(
  { mayPark = true, isReporterOutsider = false, ...options }: Options & Allowances,
  curves: Curves | null,
  target: number,
): { kind: keyof Options; probability: number; grade: Grade } {
  const chanceOf = (kind: keyof Options): number => options[kind] ?? -1;
  const sure = MEASURED_KINDS.filter((kind) => curves && chanceOf(kind) >= sureFrom(curves[kind], target));
  const mayGoBack = !isReporterOutsider || chanceOf('reporter') >= WORTH_ASSIGNING;
  const person = mayGoBack && chanceOf('reporter') > chanceOf('assign') ? 'reporter' : 'assign';
  const beatsPerson = (kind: keyof typeof WORTH_PROPOSING): boolean =>
    chanceOf(kind) >= WORTH_PROPOSING[kind] &&
    (kind === 'park'
      ? mayPark && chanceOf(person) < WORTH_ASSIGNING
      : chanceOf(kind) >= Math.min(LIKELY, chanceOf(person)));
  const isDuplicate = chanceOf('duplicate') >= LIKELY;
  const kind = isDuplicate
    ? 'duplicate'
    : (sure.at(-1) ??
      (['duplicate', 'move', 'needinfo', 'park'] as const).find(beatsPerson) ??
      (chanceOf(person) >= 0 ? person : 'park'));
  const probability = chanceOf(kind);
  const isSure = sure.some((each) => each === kind);
  const isMeasured = curves && (kind === 'duplicate' || kind === 'move' ? curves[kind].length > 0 : true);
  return { kind, probability, grade: isSure ? 'sure' : isMeasured && probability >= LIKELY ? 'likely' : 'guess' };
}
