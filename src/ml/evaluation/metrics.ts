import { sum } from '../../shared/collections';
import { type Accuracy, DEEPEST_RANK, type ModelEvaluation, type OperatingPoint } from '../../shared/evaluation';

/** How one bug went. */
export interface Trial {
  /** The fixer's place, from 1; infinite if they were not listed. */
  rank: number;
  /** The first candidate's probability. */
  confidence: number;
}

const CALIBRATION_BINS = 10;
const CURVE_POINTS = 50;
/** A precision measured on fewer bugs than this is noise. */
const FEWEST_COVERED = 20;

const mean = (values: number[]): number => sum(values) / Math.max(1, values.length);
const hitRate = (trials: Trial[], depth = 1): number => mean(trials.map(({ rank }) => Number(rank <= depth)));
const surestFirst = (trials: Trial[]): Trial[] => trials.toSorted((a, b) => b.confidence - a.confidence);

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

/** Precision against coverage, from the narrowest coverage to the widest. */
export function precisionCurveOf(trials: Trial[]): OperatingPoint[] {
  const sorted = surestFirst(trials);
  const sizes = new Set(
    Array.from({ length: CURVE_POINTS }, (_, n) => Math.ceil(((n + 1) * sorted.length) / CURVE_POINTS)),
  );
  const cutOffs = new Set(
    [...sizes].filter((size) => size >= FEWEST_COVERED).map((size) => sorted[size - 1].confidence),
  );
  return Array.from(cutOffs, (confidence) => {
    const covered = sorted.filter((trial) => trial.confidence >= confidence);
    return { confidence, coverage: covered.length / sorted.length, precision: hitRate(covered) };
  });
}
