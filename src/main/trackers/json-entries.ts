import { BadExport, FOREIGN, LIMITS, type Paging, type Sink, TOO_DEEP } from './reader';

type Entry = Record<string, unknown>;

/** One tracker's JSON. */
export interface JsonDialect {
  /** The key under which a reply may hold a list too long to keep in memory. */
  listKey: string;
  /** Other keys that lead from a reply to its entries. */
  wrapperKeys?: string[];
  /** Says whether the entry was this tracker's. `key` is the entry's, in a list that is an object. */
  read(entry: Entry, sink: Sink, key?: string): boolean;
  pagingOf?(reply: Entry): Paging;
  /** The message, if the entry is the tracker's report of an error. */
  complaintIn(entry: Entry): unknown;
}

/** Finds the entries in a value, through any lists and wrappers. */
export class Unwrapper {
  readonly listKeys: string[];
  private readonly keys: string[];

  constructor(
    private readonly dialects: JsonDialect[],
    private readonly sink: Sink,
  ) {
    this.listKeys = dialects.map(({ listKey }) => listKey);
    this.keys = [...this.listKeys, ...dialects.flatMap(({ wrapperKeys = [] }) => wrapperKeys)];
  }

  take(value: unknown, depth = 0): void {
    if (depth > LIMITS.nesting) throw new BadExport(TOO_DEEP);
    if (Array.isArray(value)) {
      for (const each of value) this.take(each, depth + 1);
      return;
    }
    const entry: Entry = Object(value);
    if (this.reads(entry)) return;
    const wrapper = this.wrapperOf(entry);
    if (!wrapper) throw this.refusalOf(entry);
    for (const { pagingOf } of this.dialects) if (pagingOf) this.sink.paging(pagingOf(entry));
    const inner: Entry = Object(entry[wrapper]);
    if (Array.isArray(inner) || !this.listKeys.includes(wrapper) || this.wrapperOf(inner)) this.take(inner, depth + 1);
    else
      for (const [key, each] of Object.entries(inner)) if (!this.reads(Object(each), key)) throw this.refusalOf(entry);
  }

  reads(entry: Entry, key?: string): boolean {
    return this.dialects.some((dialect) => dialect.read(entry, this.sink, key));
  }

  private wrapperOf(entry: Entry): string | undefined {
    return this.keys.find((key) => entry[key] && typeof entry[key] === 'object');
  }

  private refusalOf(entry: Entry): BadExport {
    const complaint = this.dialects.map((dialect) => dialect.complaintIn(entry)).find(Boolean);
    const message = String(complaint).slice(0, 200).replace(/\.$/, '');
    return new BadExport(complaint ? `holds the tracker's error message, not bugs: "${message}"` : FOREIGN);
  }
}
