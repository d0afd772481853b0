import { mapValues } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { Hashes, Names, NONE } from '../../numbering';
import { type Event, type Events, GroupedEvents, LatestValues, mergedEvents } from './events';
import type { Action, Facts } from './facts';
import { SCOPES, type Scope } from './scopes';

type Grouping = Scope | 'bug' | 'person';

/** One action's events, and the ways in which they have been arranged so far. */
type Arranged = { events: Events; latest?: LatestValues; groupings: Partial<Record<Grouping, GroupedEvents>> };

const arranged = (events: Events): Arranged => ({ events, groupings: {} });

/** Who did what to which bug, and when, with people and bugs as numbers. */
export class ActivityLog {
  readonly logins: string[];
  /** Infinite for a bug that no known person has fixed. */
  fixedAt = new Float64Array(0);
  /** How often `assume` has changed the record. */
  edits = 0;
  private readonly people: Names;
  private readonly keys: Record<Scope, Hashes>;
  private readonly acts: Record<Action, Arranged>;
  private readonly members: Partial<Record<Scope, GroupedEvents>> = {};

  constructor(private readonly facts: Facts) {
    this.people = new Names(facts.logins);
    this.logins = this.people.list;
    this.keys = mapValues(facts.groups, ({ keys }) => new Hashes(keys));
    this.acts = mapValues(facts.acts, arranged);
    this.noteFixTimes();
  }

  personOf(login: string | null): number {
    return login ? this.people.add(login) : NONE;
  }

  /** The report's group in each scope: `NONE` if it has none, and an empty one if no bug shares it. */
  groupsOf(report: Report): Record<Scope, number> {
    const reporter = this.personOf(report.reporter);
    return mapValues(SCOPES, (keyOf, scope) => {
      const key = keyOf(report, reporter);
      if (key === null) return NONE;
      const group = this.keys[scope].find(key);
      return group === NONE ? this.keys[scope].size : group;
    });
  }

  /** The events by bug, by person, or by their bug's group in a scope. */
  eventsBy(grouping: Grouping, action: Action): GroupedEvents {
    const { events, groupings } = this.acts[action];
    groupings[grouping] ??= this.grouped(events, grouping);
    return groupings[grouping];
  }

  /** Every bug's filing, by its group. */
  filingsBy(scope: Scope): GroupedEvents {
    const { filedAt, reporters } = this.facts;
    this.members[scope] ??= this.grouped(
      { bugs: reporters.map((_, n) => n), values: reporters, times: filedAt },
      scope,
    );
    return this.members[scope];
  }

  /** By bug, the person in its latest event. */
  latest(action: Action, time: number): Int32Array {
    const act = this.acts[action];
    act.latest ??= new LatestValues(act.events, this.facts.ids.length);
    return act.latest.at(time);
  }

  /** The time since they last did it; infinite if they never have. */
  idleFor(person: number, action: Action, time: number): number {
    return this.eventsBy('person', action).sinceLast(person, time);
  }

  /** How often they did it in the span before a time. */
  countWithin(person: number, action: Action, time: number, span: number): number {
    return this.eventsBy('person', action).countWithin(person, time, span);
  }

  /** Counts these as fixes, in place of any assumed before. */
  assume(fixes: Event[]): void {
    const { acts, reporters } = this.facts;
    const handovers = fixes.filter(([bug, person]) => person !== reporters[bug]);
    this.acts.fix = arranged(mergedEvents(acts.fix, fixes));
    this.acts.handover = arranged(mergedEvents(acts.handover, handovers));
    this.edits++;
    this.noteFixTimes();
  }

  private noteFixTimes(): void {
    const { bugs, times } = this.acts.fix.events;
    const fixedAt = new Float64Array(this.facts.ids.length).fill(Number.POSITIVE_INFINITY);
    for (let n = 0; n < bugs.length; n++) fixedAt[bugs[n]] = times[n];
    this.fixedAt = fixedAt;
  }

  private grouped(events: Events, grouping: Grouping): GroupedEvents {
    const { bugs, values } = events;
    if (grouping === 'bug' || grouping === 'person')
      return new GroupedEvents(events, grouping === 'bug' ? bugs : values);
    const { ofBug } = this.facts.groups[grouping];
    const groups = new Int32Array(bugs.length);
    for (let n = 0; n < bugs.length; n++) groups[n] = ofBug[bugs[n]];
    return new GroupedEvents(events, groups);
  }
}
