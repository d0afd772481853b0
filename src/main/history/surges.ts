// Finds what is being reported far above its usual rate, with a threshold set by replaying the tracker's own weeks.
import { getOrCreate, range, sum } from '../../shared/collections';

/** The weeks that give a topic's usual rate, and the earlier weeks that are replayed. */
const USUAL_WEEKS = 13;
const REPLAYED_WEEKS = 26;
export const SURGE_WEEKS = 1 + REPLAYED_WEEKS + USUAL_WEEKS;
const FEWEST_USUAL_WEEKS = 4;

/** Reporters are counted, not reports, because one person filing a list of tasks is no surge. */
const FEWEST_REPORTERS = 4;
const SMALLEST_RISE = 3;
/** A Poisson count this surprising comes by chance about once in 5,000 tries. Replay only ever raises it. */
const LOWEST_THRESHOLD = 7;
/** The share of replayed weeks whose strongest surge would have passed the threshold. */
const ALARM_RATE = 0.05;

export interface Filing {
  id: string;
  /** 0 is the present week. */
  weeksAgo: number;
  reporter: string;
  topics: string[];
}

export interface FoundSurge {
  topic: string;
  ids: string[];
  /** Reports in a usual week. */
  usual: number;
}

/** Half the Poisson deviance: about minus the log of the chance of so high a count. */
function surprise(count: number, expected: number): number {
  return count < FEWEST_REPORTERS || count < SMALLEST_RISE * expected
    ? 0
    : count * Math.log(count / expected) - (count - expected);
}

/**
 * The present week's surges, the strongest first. With `followsVolume`, a topic must outgrow the whole tracker,
 * which keeps a busy week from making every common word a surge.
 */
export function findSurges(filings: Filing[], followsVolume: boolean): FoundSurge[] {
  const byTopic = new Map<string, Filing[]>();
  const volume = new Float64Array(SURGE_WEEKS);
  for (const filing of filings) {
    volume[filing.weeksAgo]++;
    for (const topic of filing.topics) getOrCreate(byTopic, topic, () => []).push(filing);
  }
  const oldest = volume.findLastIndex((count) => count > 0);
  const weeks = range(Math.max(0, Math.min(REPLAYED_WEEKS, oldest - FEWEST_USUAL_WEEKS) + 1));
  const before = (counts: Float64Array, week: number): Float64Array =>
    counts.subarray(week + 1, Math.min(oldest, week + USUAL_WEEKS) + 1);
  const growth = weeks.map((week) => {
    const usual = before(volume, week);
    return followsVolume ? Math.max(1, (volume[week] * usual.length) / Math.max(1, sum(usual))) : 1;
  });

  const strongest = weeks.map(() => 0);
  const present: (FoundSurge & { score: number })[] = [];
  for (const [topic, all] of byTopic) {
    if (all.length < FEWEST_REPORTERS) continue;
    const [reporters, seen] = [new Float64Array(SURGE_WEEKS), new Set<string>()];
    for (const { weeksAgo, reporter } of all)
      if (seen.size < seen.add(`${weeksAgo} ${reporter}`).size) reporters[weeksAgo]++;
    for (const week of weeks.filter((each) => reporters[each] >= FEWEST_REPORTERS)) {
      const usual = before(reporters, week);
      const score = surprise(reporters[week], (growth[week] * (sum(usual) + 1)) / usual.length);
      strongest[week] = Math.max(strongest[week], score);
      if (week > 0 || score < LOWEST_THRESHOLD) continue;
      const ids = all.flatMap(({ id, weeksAgo }) => (weeksAgo === 0 ? id : []));
      present.push({
        topic,
        score,
        ids,
        usual: all.filter(({ weeksAgo }) => weeksAgo > 0 && weeksAgo <= usual.length).length / usual.length,
      });
    }
  }
  const replayed = strongest.slice(1).sort((a, b) => b - a);
  const threshold = replayed[Math.floor(ALARM_RATE * replayed.length)] ?? 0;
  return present.filter(({ score }) => score > threshold).sort((a, b) => b.score - a.score);
}
