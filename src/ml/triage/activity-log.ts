import { getOrCreate, groupBy } from '../../shared/collections';
import { componentKey, type PastBug, type Report } from '../../shared/history';
import { countBelow } from '../search';
import { titleTag } from '../text/terms';

/**
 * What someone can do to a bug. `handover` is a fix of someone else's report, and `hold` is
 * having the bug when it closed unfixed. A `comment` is a person's first on someone else's report.
 */
export type Action = 'fix' | 'handover' | 'comment' | 'report' | 'hold';

/** A report's first headings tell which of the tracker's forms it was written on. */
const HEADING = /^(?:#{1,4} |h\d\. |\*\*)[^\r\n]{2,40}|^[A-Z][A-Za-z ]{2,30}:(?=\s*$)/gm;

/** The groups that a bug belongs to. An empty key means that it has no such group. */
const SCOPES = {
  all: (): string => 'all',
  product: (report: Report): string => report.product,
  component: (report: Report): string => report.component && componentKey(report),
  reporter: (report: Report): string => report.reporter,
  reporterInComponent: (report: Report): string =>
    report.reporter && report.component && `${report.reporter}\n${componentKey(report)}`,
  tag: (report: Report): string => titleTag(report.summary)?.tag ?? '',
  severity: (report: Report): string => report.severity ?? '',
  form: (report: Report): string => report.description.slice(0, 1500).match(HEADING)?.slice(0, 3).join() ?? 'none',
};
export type Scope = keyof typeof SCOPES;

export interface Event {
  bug: number;
  person: number;
  at: number;
}

/** Events, oldest first. */
export interface Stream {
  bugs: number[];
  people: number[];
  times: number[];
}

function streamOf(events: Event[]): Stream {
  events.sort((a, b) => a.at - b.at);
  return {
    bugs: events.map(({ bug }) => bug),
    people: events.map(({ person }) => person),
    times: events.map(({ at }) => at),
  };
}

export const NOBODY = -1;
const NO_EVENTS = streamOf([]);

/** Some bugs, and the streams that have been drawn from them so far. */
interface Group {
  members: number[];
  streams: Partial<Record<Action, Stream>>;
}

/** Who did what to which bug, and when, with people and bugs as numbers. */
export class ActivityLog {
  readonly logins: string[] = [];
  readonly reporters: Int32Array;
  readonly fixers: Int32Array;
  /** Infinite for a bug that no one has fixed. */
  readonly fixedAt: Float64Array;
  /** How often `assume` has changed the record. */
  edits = 0;
  private readonly comments: Event[][];
  private readonly people = new Map<string, number>();
  private readonly groups = new Map<Scope, Map<string, Group>>();
  private readonly personal: Group[] = [];

  constructor(readonly bugs: PastBug[]) {
    this.reporters = Int32Array.from(bugs, (bug) => this.personOf(bug.reporter));
    this.fixers = Int32Array.from(bugs, (bug) => this.personOf(bug.fixer));
    this.fixedAt = Float64Array.from(bugs, (bug) =>
      bug.fixer && bug.closedAt !== null ? bug.closedAt : Number.POSITIVE_INFINITY,
    );
    this.comments = bugs.map(({ comments, reporter, closedUnder, holders, coFixers }, bug) => {
      const firsts = new Map(
        comments
          .filter(({ author }) => author !== reporter)
          .reverse()
          .map(({ author, at }) => [author, at]),
      );
      const events = Array.from(firsts, ([author, at]) => ({ bug, person: this.personOf(author), at }));
      const involved = [
        this.reporters[bug],
        this.fixers[bug],
        ...[closedUnder, ...coFixers].map((login) => this.personOf(login)),
        ...events.map(({ person }) => person),
      ];
      for (const { login } of holders) this.personOf(login);
      for (const person of new Set(involved)) this.personal[person]?.members.push(bug);
      return events;
    });
  }

  personOf(login: string | null): number {
    if (!login) return NOBODY;
    return getOrCreate(this.people, login, () => {
      this.personal.push({ members: [], streams: {} });
      return this.logins.push(login) - 1;
    });
  }

  /** Gives the events done to the bugs that share the report's group. */
  streamsIn(scope: Scope, report: Report): (action: Action) => Stream {
    const group = this.groupOf(scope, report);
    return (action) => {
      if (!group) return NO_EVENTS;
      group.streams[action] ??= streamOf(group.members.flatMap((bug) => this.eventsOf(bug, action)));
      return group.streams[action];
    };
  }

  /** The bugs that share the report's group, in order of filing. */
  membersOf(scope: Scope, report: Report): number[] {
    return this.groupOf(scope, report)?.members ?? [];
  }

  /** One person's events of one kind. */
  timeline(person: number, action: Action): Stream {
    const { members, streams } = this.personal[person];
    streams[action] ??= streamOf(
      members.flatMap((bug) => this.eventsOf(bug, action)).filter((event) => event.person === person),
    );
    return streams[action];
  }

  /** The time since they last did it; infinite if they never have. */
  idleFor(person: number, action: Action, time: number): number {
    const { times } = this.timeline(person, action);
    const count = countBelow(times, time);
    return count > 0 ? time - times[count - 1] : Number.POSITIVE_INFINITY;
  }

  eventsOf(bug: number, action: Action): Event[] {
    if (action === 'comment') return this.comments[bug];
    const { closedUnder, closedAt, filedAt, coFixers } = this.bugs[bug];
    const event = (person: number, at: number): Event[] => (person === NOBODY ? [] : [{ bug, person, at }]);
    if (action === 'report') return event(this.reporters[bug], filedAt);
    if (action === 'hold') return event(this.personOf(closedUnder), closedAt ?? filedAt);
    const fixBy = (person: number): Event[] =>
      action === 'handover' && person === this.reporters[bug] ? [] : event(person, this.fixedAt[bug]);
    const own = fixBy(this.fixers[bug]);
    return coFixers.length === 0 ? own : own.concat(coFixers.flatMap((login) => fixBy(this.personOf(login))));
  }

  /** Counts an unfixed bug as someone's fix, or with `NOBODY` stops doing so. */
  assume(bug: number, person: number, at: number): void {
    const scoped = (Object.keys(SCOPES) as Scope[]).map((scope) => this.groupOf(scope, this.bugs[bug]));
    for (const group of [...scoped, this.personal[this.fixers[bug]], this.personal[person]]) {
      if (group) group.streams = { ...group.streams, fix: undefined, handover: undefined };
    }
    if (person !== NOBODY && !this.personal[person].members.includes(bug)) this.personal[person].members.push(bug);
    this.edits++;
    this.fixers[bug] = person;
    this.fixedAt[bug] = person === NOBODY ? Number.POSITIVE_INFINITY : at;
  }

  private groupOf(scope: Scope, report: Report): Group | undefined {
    const groups = getOrCreate(this.groups, scope, () => {
      const members = groupBy(this.bugs.keys(), (bug) => SCOPES[scope](this.bugs[bug]));
      members.delete('');
      return new Map(Array.from(members, ([key, bugs]) => [key, { members: bugs, streams: {} }]));
    });
    return groups.get(SCOPES[scope](report));
  }
}
