import { isDeepStrictEqual } from 'node:util';
import { addTo, getOrCreate, largestFirst, sum } from '../../shared/collections';
import type { ImportSummary } from '../../shared/views';
import { counted } from '../../shared/wording';
import { mergeRecords } from '../history/merge';
import { saveNames } from '../store/accounts';
import { getSetting, setSetting } from '../store/settings';
import type { Database } from '../store/sqlite';
import { Stage } from '../store/stage';
import type { Sink } from '../trackers/reader';
import { refreshGuesses } from './guesses';
import { TrackerIdentity } from './tracker-identity';

/** What was read, apart from the records themselves. */
class Tally {
  bugs = 0;
  fragments = 0;
  readonly skips = new Map<string, number>();
  readonly warnings = new Set<string>();
  /** How often each login came with each display name. */
  readonly names = new Map<string, Map<string, number>>();

  sawName(login: string, name: string, times = 1): void {
    addTo(
      getOrCreate(this.names, login, () => new Map()),
      name,
      times,
    );
  }

  add(other: Tally): void {
    this.bugs += other.bugs;
    this.fragments += other.fragments;
    for (const [reason, count] of other.skips) addTo(this.skips, reason, count);
    for (const warning of other.warnings) this.warnings.add(warning);
    for (const [login, names] of other.names) for (const [name, times] of names) this.sawName(login, name, times);
  }
}

/** Gathers records from any number of sources, and adds them to the project in one step. */
export class Intake {
  private readonly stage: Stage;
  private readonly total = new Tally();
  private trackerUrl: string | null;

  constructor(private readonly db: Database) {
    this.stage = new Stage(db);
    this.trackerUrl = getSetting(db, 'trackerUrl');
  }

  get bugsRead(): number {
    return this.total.bugs;
  }

  get hasRecords(): boolean {
    return this.total.bugs + this.total.fragments > 0;
  }

  /** Takes all that `read` gives the sink, or nothing if it throws. */
  async take(read: (sink: Sink) => Promise<void>): Promise<void> {
    const tally = new Tally();
    const identity = new TrackerIdentity(this.trackerUrl);
    const sink: Sink = {
      record: (record) => {
        const stored = this.stage.get(record.id);
        if (stored && !identity.compare(stored.record, record))
          return sink.skip('the project holds another bug under that id');
        tally[record.summary === null ? 'fragments' : 'bugs']++;
        const merged = stored ? mergeRecords(stored.record, record) : record;
        if (!stored || !isDeepStrictEqual(merged, stored.record)) this.stage.put(merged, stored?.key);
      },
      skip: (reason) => addTo(tally.skips, reason),
      displayName: (login, name) => tally.sawName(login, name),
      trackerUrl: (url) => identity.sawUrl(url),
      warn: (warning) => tally.warnings.add(warning),
    };
    await this.stage.atomically(async () => {
      await read(sink);
      identity.check();
    });
    this.total.add(tally);
    this.trackerUrl ??= identity.url;
  }

  publish(): ImportSummary {
    const { bugs, skips, warnings, names } = this.total;
    const changes = this.stage.isEmpty
      ? { added: 0, updated: 0 }
      : this.stage.publish(() => {
          saveNames(
            this.db,
            Array.from(names, ([login, seen]) => [login, largestFirst(seen)[0][0]]),
          );
          setSetting(this.db, 'trackerUrl', this.trackerUrl);
          refreshGuesses(this.db);
        });
    const skipNotes = Array.from(
      skips,
      ([reason, count]) => `${counted(count, 'entry was', 'entries were')} skipped: ${reason}.`,
    );
    return { bugs, ...changes, skipped: sum(skips.values()), warnings: [...skipNotes, ...warnings] };
  }

  close(): void {
    this.stage.discard();
  }
}
