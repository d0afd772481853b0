// A sink's calls as one flat list, which crosses between threads far faster than records do.
import { type AccountFacts, type BugRecord, qualifiedLogin } from '../../../shared/records';
import type { Sink } from '../../trackers/reader';
import { mayBeShared } from './name-book';

/** A call's name and its arguments, or a record's fields, one after another. */
export type Calls = unknown[];

/** Takes a reader's calls. It cannot know who shares a short login, so it names such people in full. */
export class CallRecorder implements Sink {
  calls: Calls = [];
  /** Roughly the characters in `calls`. */
  size = 0;
  private readonly said = new Map<string, AccountFacts & { name?: string | null }>();
  private readonly terms = new Map<string, string>();
  private readonly words = new Map<string, number>();
  private lastTracker: unknown[] = [];

  record = (bug: BugRecord): void => {
    const { calls, word } = this;
    calls.push(0, bug.id, bug.summary, bug.description, word(bug.product), word(bug.component), word(bug.status));
    calls.push(word(bug.resolution), word(bug.assignee), word(bug.reporter), word(bug.severity), word(bug.priority));
    calls.push(word(bug.milestone), bug.labels, bug.duplicateOf, bug.createdAt, bug.changedAt, bug.resolvedAt);
    calls.push(bug.isRestricted, word(bug.type), bug.stableId, bug.goneAs, bug.coAssignees, bug.fixedBy, bug.cc);
    calls.push(bug.attachments, bug.comments.length);
    for (const { author, at, text, isPrivate } of bug.comments) {
      calls.push(word(author), at, text, isPrivate);
      this.size += text.length;
    }
    calls.push(bug.changes.length);
    for (const { at, author, field, removed, added } of bug.changes)
      calls.push(at, word(author), word(field), removed, added);
    this.size += 300 + (bug.description?.length ?? 0) + 60 * bug.changes.length;
  };

  /** A value that recurs is spelt out once, and then goes by its number. The core then neither copies nor hashes it. */
  private readonly word = (text: string | null): string | number | null => {
    if (typeof text !== 'string') return null;
    const number = this.words.get(text);
    if (number === undefined) this.words.set(text, this.words.size);
    return number ?? text;
  };

  person: Sink['person'] = (login, name, facts) => {
    if (!name && !facts) return login;
    const alias = name && mayBeShared(login, facts) ? qualifiedLogin(login, name) : login;
    const last = this.said.get(alias);
    const isRepeat =
      last !== undefined &&
      last.name === name &&
      last.kind === facts?.kind &&
      last.stableId === facts?.stableId &&
      last.isDeactivated === facts?.isDeactivated;
    if (!isRepeat) {
      this.said.set(alias, { name, ...facts });
      this.calls.push('person', [login, name, facts, alias]);
    }
    return alias;
  };

  tracker: Sink['tracker'] = (kind, address) => {
    if (kind === this.lastTracker[0] && address === this.lastTracker[1]) return;
    this.lastTracker = [kind, address];
    this.calls.push('tracker', this.lastTracker);
  };

  term: Sink['term'] = (kind, name, reading) => {
    if (this.terms.get(kind + name) !== reading) this.calls.push('term', [kind, name, reading]);
    this.terms.set(kind + name, reading);
  };

  skip: Sink['skip'] = (reason) => void this.calls.push('skip', [reason]);
  paging: Sink['paging'] = (paging) => void this.calls.push('paging', [paging]);
  warn: Sink['warn'] = (warning) => void this.calls.push('warn', [warning]);
}

/** Makes one recorder's calls on a sink, a list at a time. */
export function callPlayer(sink: Sink): (calls: Calls) => void {
  const logins = new Map<string, string>();
  const words: string[] = [];
  const who = <Login extends string | null>(alias: Login): Login => ((alias && logins.get(alias)) || alias) as Login;

  return (calls) => {
    let position = 0;
    const next = <Value>(): Value => calls[position++] as Value;
    const word = <Text extends string | null>(): Text => {
      const sent = next<Text | number>();
      if (typeof sent === 'string') words.push(sent);
      return typeof sent === 'number' ? (words[sent] as Text) : sent;
    };
    const listOf = <Item>(item: () => Item): Item[] => {
      const items: Item[] = [];
      for (let left = next<number>(); left > 0; left--) items.push(item());
      return items;
    };
    const comment = (): BugRecord['comments'][number] => ({
      author: who(word()),
      at: next(),
      text: next(),
      isPrivate: next(),
    });
    const change = (): BugRecord['changes'][number] => ({
      at: next(),
      author: who(word()),
      field: word(),
      removed: next(),
      added: next(),
    });
    // In the order of `CallRecorder.record`.
    const record = (): BugRecord => ({
      id: next(),
      summary: next(),
      description: next(),
      product: word(),
      component: word(),
      status: word(),
      resolution: word(),
      assignee: who(word()),
      reporter: who(word()),
      severity: word(),
      priority: word(),
      milestone: word(),
      labels: next(),
      duplicateOf: next(),
      createdAt: next(),
      changedAt: next(),
      resolvedAt: next(),
      isRestricted: next(),
      type: word(),
      stableId: next(),
      goneAs: next(),
      coAssignees: next(),
      fixedBy: next(),
      cc: next<BugRecord['cc']>()?.map(who) ?? null,
      attachments: next<BugRecord['attachments']>()?.map((file) => ({ ...file, author: who(file.author) })) ?? null,
      comments: listOf(comment),
      changes: listOf(change),
    });
    while (position < calls.length) {
      const name = next<0 | Exclude<keyof Sink, 'record'>>();
      if (name === 0) sink.record(record());
      else if (name !== 'person') Reflect.apply(sink[name], sink, next());
      else {
        const [login, shown, facts, alias] = next<[string, string, AccountFacts, string]>();
        const identity = sink.person(login, shown, facts);
        if (alias !== login) logins.set(alias, identity);
      }
    }
  };
}
