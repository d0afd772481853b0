import { type Architecture, attenCrnn } from '../atten-crnn/network';
import { dbrnnA } from '../dbrnn-a/network';
import { MOST_POSITIONS } from '../text/word-vectors';
import type { Network } from './network';

export type Design = Architecture | 'dbrnn-a';

/** A network as plain data, from which any thread can build it. */
export interface Blueprint {
  design: Design;
  wordWidth: number;
  /** Replaces the sizes that the paper gives its layers. */
  width: number | undefined;
}

export const usualWordWidth = (design: Design): number => (design === 'dbrnn-a' ? 200 : 300);

export function networkOf({ design, wordWidth, width }: Blueprint): Network {
  if (design === 'dbrnn-a') return dbrnnA(wordWidth, width);
  return attenCrnn(design, { wordWidth, filters: width ?? 150, units: width ?? 150, positions: MOST_POSITIONS });
}
