import { addTo, getOrCreate, largestFirst, sum } from '../../../shared/collections';
import { type Reading, termKey } from '../../../shared/meaning';
import type { BugRecord } from '../../../shared/records';
import { TRACKER_NAMES, type TrackerKind } from '../../../shared/sync';
import { counted } from '../../../shared/wording';
import type { Meaning } from '../../history/meaning';
import type { Paging, Sink } from '../../trackers/reader';
import { TRACKERS } from '../../trackers/registry';
import { NameBook } from './name-book';
import { TrackerIdentity, type TrackerName } from './tracker-identity';

/** Servers stop a search at such a count without saying so. */
const USUAL_CAPS = [500, 1000, 10_000];
const MOST_TERMS_NAMED = 12;

/** What a file, an archive or a whole import has shown, apart from the records themselves. */
export class Findings {
  readonly counts = { bugs: 0, fragments: 0, described: 0, dated: 0, assigned: 0 };
  readonly names: NameBook;
  readonly terms = new Map<string, Reading>();
  readonly identity: TrackerIdentity;
  tracker: TrackerName;
  private readonly skips = new Map<string, number>();
  private readonly warnings = new Set<string>();
  /** Bugs by status, and then by resolution. */
  private readonly states = new Map<string | null, Map<string | null, number>>();
  private readonly paging = { total: 0, hasMore: false, hasEnd: false };
  private readonly cappedFiles: [name: string, bugs: number][] = [];
  private hasFiles = false;
  private newestChange: number | null = null;

  constructor(
    tracker: TrackerName,
    private readonly nameOf: (login: string) => string | null | undefined,
  ) {
    this.tracker = tracker;
    this.identity = new TrackerIdentity(tracker.address, tracker.kind);
    this.names = new NameBook(nameOf);
  }

  get skipped(): number {
    return sum(this.skips.values());
  }

  /** For a part of the import, which is added to this once it has been read whole. */
  part(): Findings {
    return new Findings(this.tracker, (login) => this.names.learnt.get(login)?.name ?? this.nameOf(login));
  }

  sink(record: Sink['record']): Sink {
    return {
      record,
      skip: (reason) => this.skip(reason),
      person: (login, name, facts) => this.names.identify(login, name, facts),
      tracker: (kind, address) => this.identity.sawUrl(address, kind),
      term: (kind, name, reading) => this.terms.set(termKey(kind, name), reading),
      paging: (paging) => this.notePage(paging),
      warn: (warning) => this.warnings.add(warning),
    };
  }

  skip(reason: string): void {
    addTo(this.skips, reason);
  }

  /** `known` is the record joined with what the project already holds of it. */
  count(record: BugRecord, known: BugRecord): void {
    const { counts } = this;
    counts[record.summary === null ? 'fragments' : 'bugs']++;
    if (known.description !== null) counts.described++;
    if (known.createdAt !== null) counts.dated++;
    if (known.assignee !== null || known.fixedBy?.length) counts.assigned++;
    if (record.summary !== null) this.countState(known.status, known.resolution, 1);
    if (record.changedAt !== null) this.newestChange = Math.max(this.newestChange ?? 0, record.changedAt);
  }

  /** Throws if the source was another tracker's. `fileName` is for a file, which a server may have capped. */
  endSource(fileName?: string): void {
    const { bugs, fragments } = this.counts;
    this.hasFiles = fileName !== undefined;
    // A file with no bugs proves nothing about the tracker.
    if (bugs + fragments > 0) this.tracker = this.identity.check({ isLive: fileName === undefined });
    const { total, hasEnd } = this.paging;
    if (fileName && USUAL_CAPS.includes(bugs) && total === 0 && !hasEnd) this.cappedFiles.push([fileName, bugs]);
  }

  add(part: Findings): void {
    for (const name of Object.keys(this.counts) as (keyof Findings['counts'])[]) this.counts[name] += part.counts[name];
    for (const [reason, count] of part.skips) addTo(this.skips, reason, count);
    for (const warning of part.warnings) this.warnings.add(warning);
    for (const [key, reading] of part.terms) this.terms.set(key, reading);
    for (const [status, resolutions] of part.states)
      for (const [resolution, count] of resolutions) this.countState(status, resolution, count);
    this.names.add(part.names, part.newestChange);
    this.cappedFiles.push(...part.cappedFiles);
    this.notePage(part.paging.hasMore ? part.paging : { total: part.paging.total });
    this.paging.hasEnd ||= part.paging.hasEnd;
    this.hasFiles ||= part.hasFiles;
    this.tracker = part.tracker;
  }

  /** All that the lead should know of the import. */
  notes(meaning: Meaning): string[] {
    return [
      ...Array.from(
        this.skips,
        ([reason, count]) => `${counted(count, 'entry was', 'entries were')} skipped: ${reason}.`,
      ),
      ...this.warnings,
      ...this.unread(meaning),
      ...this.shortfalls(),
      ...(this.hasFiles ? this.shortcomings(meaning) : []),
    ];
  }

  /** Names the resolutions, or the closed statuses without one, that could be anything. */
  unread(meaning: Meaning): string[] {
    const unknown = new Map<string, number>();
    for (const [status, resolutions] of this.states)
      for (const [resolution, count] of resolutions)
        if (meaning.outcomeOf({ status, resolution }) === 'unknown')
          addTo(unknown, resolution || String(status), count);
    const names = largestFirst(unknown).map(([name, count]) => `"${name.slice(0, 60)}" (${counted(count, 'bug')})`);
    if (names.length === 0) return [];
    const listed = names.slice(0, MOST_TERMS_NAMED).join(', ') + (names.length > MOST_TERMS_NAMED ? ' and more' : '');
    return [
      `Whofix cannot tell whether these mean fixed, and learns no fixer from them: ${listed}. Say so under "Check the guesses", or with "whofix terms".`,
    ];
  }

  private get kind(): TrackerKind {
    return this.tracker.kind ?? 'bugzilla';
  }

  private countState(status: string | null, resolution: string | null, count: number): void {
    addTo(
      getOrCreate(this.states, status, () => new Map()),
      resolution,
      count,
    );
  }

  private notePage({ total, hasMore }: Paging): void {
    this.paging.total = Math.max(this.paging.total, total || 0);
    this.paging.hasMore ||= hasMore === true;
    this.paging.hasEnd ||= hasMore === false;
  }

  /** Signs that the tracker had more bugs than the files hold. */
  private shortfalls(): string[] {
    const { total, hasMore, hasEnd } = this.paging;
    const [name, { rest }] = [TRACKER_NAMES[this.kind], TRACKERS[this.kind].advice];
    const read = this.counts.bugs + this.skipped;
    if (read < total) return [`${name} gave ${counted(read, 'issue')} of the ${total} that its search found: ${rest}.`];
    if (hasMore && !hasEnd) return [`${name}'s search has a further page, which is not among these: ${rest}.`];
    return this.cappedFiles.map(
      ([file, bugs]) => `${file} has exactly ${counted(bugs, 'bug')}, so the tracker probably cut it off: ${rest}.`,
    );
  }

  /** What the exports lack, and what that costs. */
  private shortcomings(meaning: Meaning): string[] {
    const { bugs, fragments, described, dated, assigned } = this.counts;
    const { advice } = TRACKERS[this.kind];
    if (bugs === 0)
      return fragments > 0
        ? [
            `Only comments or history were read, for ${counted(fragments, 'bug')}; they show once the bugs themselves are imported.`,
          ]
        : [];
    const areAllOpen = [...this.states].every(([status, resolutions]) =>
      [...resolutions.keys()].every((resolution) => meaning.isOpen({ status, resolution })),
    );
    return [
      described === 0 && `No descriptions, so suggestions rest on summaries: ${advice.descriptions}.`,
      dated === 0 && `No filing dates, so the order of the bugs is guessed from their ids: ${advice.dates}.`,
      assigned === 0 && `No assignees, so the model cannot learn who fixed these bugs: ${advice.assignees}.`,
      areAllOpen && 'Open bugs only, so the model learns nothing new: export fixed bugs too.',
    ].filter((note) => note !== false);
  }
}
