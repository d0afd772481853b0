import { groupBy } from '../../shared/collections';
import { basisSchema, type Move } from '../../shared/lifecycle';
import type { Database } from './sqlite';

type MoveRow = Omit<Move, 'shown'> & { origin: string; shown: string | null };

/** By the decision's origin, the moves on these bugs, oldest first. */
export function movesOn(db: Database, bugs: string[]): Map<string, Move[]> {
  const rows = db
    .prepare<[string], MoveRow>(
      `select origin, state, at, actor, author, detail, shown from move
       where bug in (select value from json_each(?)) order by id`,
    )
    .all(JSON.stringify(bugs));
  const toMove = ({ origin: _, shown, ...move }: MoveRow): Move => ({
    ...move,
    shown: basisSchema.safeParse(JSON.parse(shown ?? 'null')).data ?? null,
  });
  return new Map(
    Array.from(
      groupBy(rows, ({ origin }) => origin),
      ([origin, moves]) => [origin, moves.map(toMove)],
    ),
  );
}

/** A move that rests only on the mirror goes if the import behind it is taken back. */
export function addMove(
  db: Database,
  { origin, bug }: { origin: string; bug: string },
  move: Move,
  isFromMirror = false,
): void {
  db.prepare(
    'insert into move values (null, :origin, :bug, :state, :at, :actor, :author, :detail, :shown, :isFromMirror)',
  ).run({ ...move, origin, bug, shown: move.shown && JSON.stringify(move.shown), isFromMirror: Number(isFromMirror) });
}

export function lastMoveId(db: Database): number {
  return db.prepare<[], number>('select coalesce(max(id), 0) from move').pluck().get() ?? 0;
}

export function dropMirrorMovesAfter(db: Database, id: number): void {
  db.prepare('delete from move where isFromMirror and id > ?').run(id);
}

/** The bugs with a write whose answer was lost, and of which nothing has been learnt since. */
export function bugsWithLostAnswers(db: Database): string[] {
  return db
    .prepare<[], string>(
      `select distinct bug from move where state = 'sending' and id in (
         select max(id) from move where state not in ('withdrawn', 'restored') group by origin)`,
    )
    .pluck()
    .all();
}
