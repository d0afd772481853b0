import { MOST_POSITIONS } from '../../text/word-vectors';
import { classifier } from '../classifier/model';
import type { Model } from '../model';
import { type Architecture, attenCrnn } from './network';

export function withArchitecture(architecture: Architecture): Model {
  return classifier({
    wordWidth: 300,
    build: (wordWidth, width = 150) =>
      attenCrnn(architecture, { wordWidth, filters: width, units: width, positions: MOST_POSITIONS }),
  });
}
