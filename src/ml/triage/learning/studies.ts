// The moments at which training looks at past bugs.
import { type History, type PastBug, placeAt, type Report, reportOf } from '../../../shared/history';
import { DAY } from '../../../shared/time';
import type { Random } from '../../random';
import { countBelow } from '../../search';
import type { Corpus } from '../../text/corpus';
import { asReporterMightFile } from './misfiling';

/** A mirror is seldom up to the minute, so a new bug is studied as of up to this many bugs earlier. */
const USUAL_LAG = 500;
/** Only every so many of those times are used, so that studies share their work. */
const STRIDE = 12;
/** A few are studied as a long-neglected mirror would see them, and a few as pasted text alone. */
const STALE = { share: 0.06, longestLag: 400 * DAY };
const BARE_SHARE = 0.04;
const ALONE_SHARE = 0.25;
/** A queue also holds older bugs, with threads. Their ages are drawn log-uniformly between these. */
const AGES = { shortest: 0.2 * DAY, longest: 1500 * DAY };
/** Without history, the newest bugs may be misfiled, since chances are set on them. The rest teach best as they are. */
const MISFILED = { share: 0.4, fewest: 300, most: 1300 };

export interface Study {
  bug: PastBug;
  /** Its place in the corpus. */
  position: number;
  /** Only what happened before this may be read. */
  time: number;
  /** From when its future is in question: its filing, or a later time at which it was still open. */
  from: number;
  /** It is studied under worse conditions than a queue's bugs meet. */
  isHandicapped: boolean;
  isBare: boolean;
  /** It comes in a file of its own, without the bugs filed since `time`. */
  isAlone: boolean;
  /** Its reporter may be taken to have misfiled it. */
  mayBeMisfiled: boolean;
  /** A uniform draw, for sampling. */
  lot: number;
}

export const isFresh = ({ from, bug }: Study): boolean => from === bug.filedAt;

/** One for each bug as it arrived, and one at a later time if it was still open. They come in order of `from`. */
export function studiesOf({ bugs, filedAt, wholeFrom }: Corpus, { now, isRewound }: History, random: Random): Study[] {
  const first = countBelow(filedAt, wholeFrom);
  const arrivals = bugs.slice(first, countBelow(filedAt, now + 1));
  const firstMisfiled = isRewound
    ? arrivals.length
    : arrivals.length - Math.min(MISFILED.most, Math.max(MISFILED.fewest, MISFILED.share * arrivals.length));
  const studies = arrivals.flatMap((bug, n): Study[] => {
    const [lot, lag, age] = [random(), random(), random()];
    const isStale = lot < STALE.share && bug.filedAt - arrivals[0].filedAt > 2 * STALE.longestLag;
    const isBare = lot > 1 - BARE_SHARE;
    const seen = n - Math.floor(lag ** 2 * Math.min(USUAL_LAG, n / 4));
    const time = isStale
      ? bug.filedAt - lag * STALE.longestLag
      : arrivals[seen - (n < 50 * STRIDE ? 0 : seen % STRIDE)].filedAt;
    const mayBeMisfiled = n >= firstMisfiled;
    const fresh = {
      bug,
      position: first + n,
      time,
      from: bug.filedAt,
      isHandicapped: isStale || isBare,
      isBare,
      isAlone: random() < ALONE_SHARE,
      mayBeMisfiled,
      lot: random(),
    };
    const later = bug.filedAt + AGES.shortest * (AGES.longest / AGES.shortest) ** age;
    const aged = { ...fresh, time: later, from: later, isHandicapped: false, isBare: false, lot: random() };
    return later < (bug.closedAt ?? now) ? [fresh, aged] : [fresh];
  });
  return studies.sort((a, b) => a.from - b.from);
}

/** The report as a lead would have seen it then. */
export function reportIn(study: Study, corpus: Corpus): Report {
  const { bug, from, isBare } = study;
  const report = { ...reportOf(bug), ...placeAt(bug, from), comments: bug.comments.filter(({ at }) => at < from) };
  if (isBare) return { ...report, reporter: '', product: '', component: '' };
  return study.mayBeMisfiled ? asReporterMightFile(report, corpus) : report;
}
