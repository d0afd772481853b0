import { NOBODY } from '../activity-log';
import { candidatesOf } from '../people/candidates';
import { FEATURES, featureRows } from '../people/features';
import type { Target } from './target';

/** Who will fix it, if not the reporter? */
export const handedOver: Target<number> = {
  features: FEATURES,
  prior: {
    bias: -2,
    weights: {
      'all.fix.20': 0.3,
      'all.handover.60': 0.3,
      'component.fix.60': 0.4,
      'similar.fix.480': 0.5,
      'tag.fix.360': 0.3,
      'words.fixes': 0.6,
    },
  },
  candidatesOf,
  rowsOf: featureRows,
  learnsFrom: ({ report }, { fixer }) => fixer !== report.reporter,
  isRight: ({ log }, person, { fixer }) => log.logins[person] === fixer,
};

/** If it is fixed, will it be by the reporter? */
export const byReporter: Target<number> = {
  ...handedOver,
  prior: { bias: 0, weights: { 'selfFix.reporter.30': 0.7, 'selfFix.reporterInComponent.10': 0.3 } },
  candidatesOf: ({ reporter }) => [reporter],
  learnsFrom: ({ reporter }) => reporter !== NOBODY,
};
