// How many bugs each account holds, has filed and has commented on, and when it last did any of that.
import { getOrCreate } from '../../shared/collections';
import type { Outcome } from '../../shared/meaning';
import type { BugFields, Comment } from '../../shared/records';
import { type Database, listIn } from './sqlite';

type Act = 'assigned' | 'reported' | 'commented';
type Counts = Record<Act, number> & { lastActive: number | null };
type Shares = 'coAssignees' | 'fixedBy';
type CountedBug = Pick<BugFields, 'assignee' | 'reporter' | 'createdAt' | 'resolvedAt' | Shares>;
type CountedComment = Pick<Comment, 'author' | 'at'>;

const noCounts = (): Counts => ({ assigned: 0, reported: 0, commented: 0, lastActive: null });

export class AccountTally {
  readonly counts = new Map<string, Counts>();

  addBug({ assignee, reporter, createdAt, resolvedAt, coAssignees, fixedBy }: CountedBug, outcome: Outcome): void {
    const fixedAt = outcome === 'fixed' ? resolvedAt : null;
    this.add(reporter, 'reported', createdAt);
    this.add(assignee, 'assigned', fixedAt);
    for (const login of [...(coAssignees ?? []), ...(fixedBy ?? [])])
      if (login !== assignee) this.add(login, 'assigned', fixedAt);
  }

  addComment({ author, at }: CountedComment): void {
    this.add(author, 'commented', at);
  }

  private add(login: string | null, act: Act, at: number | null): void {
    if (!login) return;
    const counts = getOrCreate(this.counts, login, noCounts);
    counts[act]++;
    if (at !== null) counts.lastActive = Math.max(at, counts.lastActive ?? at);
  }
}

type BugRow = Omit<CountedBug, Shares> & Record<Shares, string | null> & { outcome: Outcome };

/** Of the mirror's bugs and comments that meet these conditions, which may use `values`. */
export function tallyAccounts(db: Database, bugs: string, comments: string, values: object = {}): AccountTally {
  const tally = new AccountTally();
  const columns = 'assignee, reporter, createdAt, resolvedAt, coAssignees, fixedBy, outcome';
  for (const row of db.prepare<[object], BugRow>(`select ${columns} from main.bug where ${bugs}`).iterate(values))
    tally.addBug({ ...row, coAssignees: listIn(row.coAssignees), fixedBy: listIn(row.fixedBy) }, row.outcome);
  const select = db.prepare<[object], CountedComment>(`select author, at from main.comment where ${comments}`);
  for (const comment of select.iterate(values)) tally.addComment(comment);
  return tally;
}

/** For accounts whose last act has been taken away from them. */
function findLastActs(db: Database, logins: string[]): void {
  const named = 'in (select value from json_each(:logins))';
  const bugs = `assignee ${named} or reporter ${named} or coAssignees <> '[]' or fixedBy <> '[]'`;
  const { counts } = tallyAccounts(db, bugs, `author ${named}`, { logins: JSON.stringify(logins) });
  const save = db.prepare('update account set lastActive = ? where login = ?');
  for (const login of logins) save.run(counts.get(login)?.lastActive ?? null, login);
}

/** Replaces what some bugs added to the counts with what they add now. With no `before`, `after` is of every bug. */
export function recountAccounts(db: Database, before: AccountTally | undefined, { counts: after }: AccountTally): void {
  const earlier = [...(before?.counts ?? [])];
  const lastActiveOf = db.prepare<[string], number | null>('select lastActive from account where login = ?').pluck();
  const hasLostLastAct = ([login, { lastActive }]: [string, Counts]): boolean =>
    lastActive !== null && (after.get(login)?.lastActive ?? 0) < lastActive && lastActiveOf.get(login) === lastActive;
  const inDoubt = earlier.filter(hasLostLastAct).map(([login]) => login);
  if (!before) db.exec('update account set assigned = 0, reported = 0, commented = 0, lastActive = null');
  const add = db.prepare(
    `insert into account (login, assigned, reported, commented, lastActive) values (?, ?, ?, ?, ?)
     on conflict do update set assigned = assigned + excluded.assigned, reported = reported + excluded.reported,
       commented = commented + excluded.commented,
       lastActive = coalesce(max(lastActive, excluded.lastActive), lastActive, excluded.lastActive)`,
  );
  for (const [login, { assigned, reported, commented }] of earlier)
    add.run(login, -assigned, -reported, -commented, null);
  for (const [login, { assigned, reported, commented, lastActive }] of after)
    add.run(login, assigned, reported, commented, lastActive);
  if (inDoubt.length > 0) findLastActs(db, inDoubt);
}
