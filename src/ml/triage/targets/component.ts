import { componentKey, placeAt } from '../../../shared/history';
import { DAY } from '../../../shared/time';
import { joinRows } from '../../arithmetic';
import { CLASS_EVIDENCE } from '../classes/class-evidence';
import { cohortOf } from '../classes/cohorts';
import { mentions } from '../classes/mentions';
import { REPORT_FEATURES, reportFeaturesOf } from '../classes/report-features';
import { CLASS_FEATURES } from '../classes/votes';
import { named, newest, type Target } from './target';

const MOST_CANDIDATES = 8;
const MOST_ARRIVALS = 6000;
/** A later move is mostly a reorganisation, which no report foretells. Waiting for those would inflate every chance. */
const MOVE_HORIZON = 180 * DAY;

const { places } = CLASS_EVIDENCE;

const PLACE_FEATURES = [...CLASS_FEATURES, 'inSummary', 'inDescription'];

/** Will it end in another component? "None" is that it stays. The candidates are component keys. */
export const component: Target<string> = {
  features: named([
    ...PLACE_FEATURES,
    'sameProduct',
    ...PLACE_FEATURES.map((name) => `own.${name}`),
    'own.size',
    'own.isNew',
    'own.isMissing',
    ...REPORT_FEATURES,
  ]),
  prior: {
    bias: -3.5,
    weights: {
      base: 0.3,
      similar: 0.3,
      words: 0.3,
      component: 0.4,
      'similar.share': 2,
      'own.similar.share': -2,
      'own.words': -0.3,
      sameProduct: 0.5,
      'own.isNew': -2,
      'own.isMissing': 3,
    },
  },
  learning: { rate: 0.012, pull: 0.3, members: 3, passes: 6 },
  isExclusive: true,
  describe(query) {
    const votes = places.votesOf(query);
    const own = componentKey(query.report);
    const leaders = votes.leaders(MOST_CANDIDATES + 1);
    const candidates = leaders.filter((key) => key !== own).slice(0, MOST_CANDIDATES);
    const rowOf = (key: string, votedFor = key): number[] => {
      const row: number[] = [];
      votes.describe(row, votedFor);
      row.push(...mentions(query, key.split('\n')[1]));
      return row;
    };
    const [size, isMissing] = [cohortOf(query, 'component').bugs.length, query.report.component === ''];
    // No earlier bug could have voted for a new component, so it is taken to fit as well as the leader does.
    const isNew = size === 0 && !isMissing;
    const ownRow = rowOf(own, isNew ? leaders[0] : own);
    const context = [...ownRow, Math.log(1 + size), Number(isNew), Number(isMissing), ...reportFeaturesOf(query)];
    const isInProduct = (key: string): number => Number(key.startsWith(`${query.report.product}\n`));
    return { candidates, rows: joinRows(candidates.map((key) => rowOf(key).concat(isInProduct(key), context))) };
  },
  select: (studies, past) =>
    places.countIn(past) > 1
      ? newest(
          studies.filter(({ mayBeMisfiled }) => past.indexes.isRewound || mayBeMisfiled),
          MOST_ARRIVALS,
        )
      : [],
  isRight: (key, { bug, from }) => key === componentKey(placeAt(bug, from + MOVE_HORIZON)),
  reasons: (query, key) => [
    ...places.reason(
      query,
      key,
      'closest',
      10,
      (some, isOne) => `${some} most similar bugs ${isOne ? 'is' : 'are'} there`,
    ),
    ...places.reason(
      query,
      key,
      'component',
      50,
      (some, isOne) => `${some} bugs last filed in ${query.report.component} ${isOne ? 'was' : 'were'} moved there`,
    ),
    ...places.reason(
      query,
      key,
      'reporter',
      20,
      (some, isOne) => `${some} latest bugs of this reporter ${isOne ? 'is' : 'are'} there`,
    ),
  ],
  shownAt: ({ bug, from }) => bug.moves.findLast(({ at }) => at >= from && at < from + MOVE_HORIZON)?.at ?? null,
};
