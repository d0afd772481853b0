import { z } from 'zod';
import { type ScoredCase, softmax } from '../../probability';
import type { Choice } from './scorer';

export const calibrationSchema = z.object({ scale: z.number(), shift: z.number(), doubt: z.number() });
export type Calibration = z.infer<typeof calibrationSchema>;

/** Platt scaling, mixed with a share `doubt` at this higher temperature, because even clear evidence can mislead. */
const FLATTER = 2.2;
export const UNCALIBRATED: Calibration = { scale: 1, shift: 0, doubt: 0 };
/** The weight of an L2 penalty towards the usual values, for small samples. */
const INERTIA = 300;
/** A lead acts on the first candidate, so being right about their chance counts this much more. */
const FIRST_WEIGHT = 2;

/** Log-odds against "none", which comes last. The order of the rest is kept. */
export function calibrated(scores: ArrayLike<number>, { scale, shift, doubt }: Calibration): Float64Array {
  const none = scores.length - 1;
  const logits = new Float64Array(scores).map((score, n) => (n < none ? scale * score + shift : 0));
  if (doubt === 0) return logits;
  const flat = softmax(logits, FLATTER);
  const chances = softmax(logits).map((chance, n) => (1 - doubt) * chance + doubt * flat[n]);
  return chances.map((chance) => Math.log(chance / chances[none]));
}

/** A lone chance, as the score of a choice against "none". */
export const scoresFor = (chance: number): number[] => [Math.log((chance + 1e-9) / (1 - chance + 1e-9)), 0];

export const calibratedChance = (chance: number, calibration: Calibration): number =>
  softmax(calibrated(scoresFor(chance), calibration))[0];

type Case = ScoredCase & Pick<Choice, 'visibility'>;

function lossOf({ scores, answer, visibility }: Case, calibration: Calibration): number {
  const chances = softmax(calibrated(scores, calibration));
  const first = Math.max(0, ...chances.subarray(0, -1));
  const isPending = answer === chances.length - 1;
  const onAnswer = isPending ? 1 - visibility * (1 - chances[answer]) : chances[answer];
  const onFirst = !isPending && chances[answer] === first ? first : 1 - (isPending ? visibility : 1) * first;
  return -Math.log(onAnswer + 1e-9) - FIRST_WEIGHT * Math.log(onFirst + 1e-9);
}

/** With more `freedom`, the shift may stray so many times as far from the usual. */
export function fitCalibration(cases: Case[], usual: Calibration, freedom = 1): Calibration {
  const lossAt = (trial: Calibration): number =>
    cases.reduce((total, each) => total + lossOf(each, trial), 0) +
    INERTIA *
      ((trial.scale - usual.scale) ** 2 +
        0.1 * ((trial.shift - usual.shift) / freedom) ** 2 +
        (trial.doubt - usual.doubt) ** 2);
  let best = { calibration: usual, loss: lossAt(usual) };
  for (const step of [0.1, 0.1, 0.1, 0.05, 0.05, 0.025]) {
    for (const [field, reach] of [
      ['scale', 1],
      ['shift', 3 * freedom],
      ['doubt', 1],
    ] as const) {
      for (const sign of [1, -1]) {
        const calibration = { ...best.calibration, [field]: best.calibration[field] + sign * reach * step };
        const loss = calibration.doubt < 0 ? best.loss : lossAt(calibration);
        if (loss < best.loss) best = { calibration, loss };
      }
    }
  }
  return best.calibration;
}
