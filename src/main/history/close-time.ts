import { addTo, countBy } from '../../shared/collections';
import type { MirroredBug } from '../../shared/history';
import type { Change } from '../../shared/records';
import { DAY, HOUR } from '../../shared/time';

/** The same note, or a last edit in the same hour, on this many bugs is a bulk edit. */
const BULK = 10;
const USUAL_TIME_TO_FIX = 30 * DAY;

type Note = MirroredBug['comments'][number];

const noteKey = ({ author, at, opening }: Note): string =>
  `${author}\n${Math.floor(at / DAY)}\n${opening.slice(0, 40)}`;

/** Tells the notes that someone left on many bugs at once, which say nothing of any one of them. */
export function bulkNoteTest(bugs: MirroredBug[]): (note: Note) => boolean {
  const counts = new Map<string, number>();
  for (const { comments } of bugs) for (const note of comments) addTo(counts, noteKey(note));
  return (note) => (counts.get(noteKey(note)) ?? 0) >= BULK;
}

export function lastResolution(bug: MirroredBug): Change | undefined {
  return bug.changes.findLast(({ field, added }) => field === 'resolution' && added !== '');
}

/** Gives the time at which a closed bug was resolved. `notes` are its comments, bulk notes apart. */
export function closeTimeEstimator(bugs: MirroredBug[]): (bug: MirroredBug, notes: Note[], filedAt: number) => number {
  const hourOf = ({ changedAt }: MirroredBug): number => Math.floor((changedAt ?? 0) / HOUR);
  let editsByHour: Map<number, number> | undefined;

  return (bug, notes, filedAt) => {
    const known =
      lastResolution(bug)?.at ??
      bug.resolvedAt ??
      (notes.findLast(({ author }) => author === bug.assignee) ?? notes.at(-1))?.at;
    if (known !== undefined) return known;
    if (bug.changedAt === null) return filedAt;
    editsByHour ??= countBy(bugs, hourOf);
    const wasBulkEdited = (editsByHour.get(hourOf(bug)) ?? 0) >= BULK;
    return wasBulkEdited ? Math.min(bug.changedAt, filedAt + USUAL_TIME_TO_FIX) : bug.changedAt;
  };
}
