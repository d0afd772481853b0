// What reading one bug takes from all the others. With it kept, the bugs that change can be read by themselves.
import { countBy } from '../../shared/collections';
import { hashOf } from '../../shared/hash';
import type { MirroredBug } from '../../shared/history';
import { DAY, HOUR } from '../../shared/time';
import { fixersOf, type PersonIn } from './fixers';

/** The same note, or a last edit in the same hour, on this many bugs is a bulk edit. */
const BULK = 10;
const ENOUGH_FIXES = 300;

export interface Survey {
  /** As in a `History`. */
  isRewound: boolean;
  /** Every bug has its time of filing, so none is placed by its neighbours. */
  isDated: boolean;
  /** The tracker itself names the fixers of enough bugs to learn from. */
  namesFixers: boolean;
  developers: Set<string>;
  /** The notes that someone left on many bugs at once, which say nothing of any one of them. */
  bulkNotes: Set<number>;
  /** The hours in which many bugs had their last edit. */
  bulkHours: Set<number>;
}

export type Note = MirroredBug['comments'][number];

export const noteKey = ({ author, at, opening }: Note): number =>
  hashOf(author) ^ Math.imul(hashOf(opening, 0, Math.min(40, opening.length)) + Math.floor(at / DAY), 0x9e3779b1);
export const hourOf = ({ changedAt }: MirroredBug): number => Math.floor((changedAt ?? 0) / HOUR);

function inBulk<Item>(items: Item[], keyOf: (item: Item) => number, earlier?: Set<number>): Set<number> {
  const keys = new Set(earlier);
  for (const [key, count] of countBy(items, keyOf)) if (count >= BULK) keys.add(key);
  return keys;
}

/** Whether the export tells how its bugs were filed: most closings are in its history, and so are some moves. */
function hasHistory(mirror: MirroredBug[]): boolean {
  const closed = mirror.filter(({ outcome }) => outcome !== 'open');
  const hasMoves = mirror.some(({ changes }) => changes.some(({ field }) => field === 'component'));
  return (
    closed.filter(({ changes }) => changes.length > 0).length > closed.length / 2 &&
    (hasMoves || new Set(mirror.map(({ component }) => component)).size < 2)
  );
}

/** With `earlier`, the mirror holds only the bugs that have changed since. */
export function surveyOf(mirror: MirroredBug[], personIn: PersonIn, earlier?: Survey): Survey {
  const developers = new Set(earlier?.developers);
  const fixers = mirror.flatMap((bug) => fixersOf(bug, personIn));
  for (const login of fixers) developers.add(login);
  return {
    isRewound: earlier?.isRewound ?? hasHistory(mirror),
    isDated: (earlier?.isDated ?? true) && mirror.every(({ createdAt }) => createdAt !== null),
    namesFixers: earlier?.namesFixers ?? fixers.length >= ENOUGH_FIXES,
    developers,
    bulkNotes: inBulk(
      mirror.flatMap(({ comments }) => comments),
      noteKey,
      earlier?.bulkNotes,
    ),
    bulkHours: inBulk(mirror, hourOf, earlier?.bulkHours),
  };
}
