import type { ModelName } from './ranking';

export const DEEPEST_RANK = 5;

export interface Accuracy {
  bugs: number;
  /** Top-1 to Top-5, as shares. */
  top: number[];
  meanReciprocalRank: number;
}

/** Suggesting only at or above `confidence` covers this share of bugs, with this precision. */
export interface OperatingPoint {
  confidence: number;
  coverage: number;
  precision: number;
}

/** Everything but `all` is measured on handed-over bugs, with the reporter struck from the ranking. */
export interface ModelEvaluation {
  model: ModelName;
  handedOver: Accuracy;
  all: Accuracy;
  overTime: (Accuracy & { cutOff: number })[];
  byComponent: (Accuracy & { component: string })[];
  calibration: { stated: number; actual: number; bugs: number }[];
  calibrationError: number;
  precisionCurve: OperatingPoint[];
}

export interface Evaluation {
  protocol: 'replay';
  models: ModelEvaluation[];
}

/** Sure bugs could carry a long shot along with them, so each must have this share of the target by itself. */
const OWN_SHARE_OF_TARGET = 2 / 3;

/** The widest coverage on the curve that reaches the target precision. */
export function pointFor(curve: OperatingPoint[], target: number): OperatingPoint | null {
  return (
    curve.findLast(({ precision, confidence }) => precision >= target && confidence >= OWN_SHARE_OF_TARGET * target) ??
    null
  );
}
