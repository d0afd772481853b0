// The properties that a bug comes to have, as classes.
import { componentKey, firstRequest, type PastBug } from '../../../shared/history';
import { FIX_HORIZON } from '../../../shared/questions';
import { DAY } from '../../../shared/time';

export interface Labelling {
  /** The classes that the bug has had, each from a time on; oldest first. Before the first, nothing is known. */
  statesOf(bug: PastBug): { at: number; classes: string[] }[];
  /** The classifier learns from a bug only once it is this old, when its first state has had time to be corrected. */
  settlesIn: number;
  learningRate: number;
}

function endOf({ outcome, fixer, closedUnder, reporter, filedAt, closedAt }: PastBug): string[] {
  const owner = fixer ?? closedUnder;
  if (outcome === 'unknown') return [];
  const end = outcome !== 'fixed' ? 'declined' : (closedAt as number) - filedAt <= FIX_HORIZON ? 'fixed' : 'open';
  return [end, ...(fixer === reporter ? ['selfFixed'] : owner && owner !== reporter ? ['owned'] : [])];
}

const lastKnown = (field: 'labels' | 'priority'): Labelling => ({
  statesOf: ({ [field]: state }) => (state ? [state] : []),
  settlesIn: 0,
  learningRate: 3,
});

export const LABELLINGS = {
  fates: {
    statesOf: (bug) => [
      { at: bug.filedAt, classes: ['open'] },
      ...(bug.closedAt === null ? [] : [{ at: bug.closedAt, classes: endOf(bug) }]),
    ],
    settlesIn: 30 * DAY,
    learningRate: 0.5,
  },
  places: {
    statesOf: (bug) =>
      [{ product: bug.product, component: bug.component, at: bug.filedAt }, ...bug.moves]
        .filter(({ component }) => component)
        .map((state) => ({ at: state.at, classes: [componentKey(state)] })),
    settlesIn: 7 * DAY,
    learningRate: 2,
  },
  labels: lastKnown('labels'),
  priorities: lastKnown('priority'),
  requests: {
    statesOf(bug) {
      const request = firstRequest(bug);
      return [
        { at: bug.filedAt, classes: ['nothing'] },
        ...(request?.asks ? [{ at: request.at, classes: request.asks }] : []),
      ];
    },
    settlesIn: 7 * DAY,
    learningRate: 0.5,
  },
} satisfies Record<string, Labelling>;

export type LabellingName = keyof typeof LABELLINGS;
