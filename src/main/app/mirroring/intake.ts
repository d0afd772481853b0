import { isDeepStrictEqual } from 'node:util';
import { addTo, sum } from '../../../shared/collections';
import type { ImportSummary } from '../../../shared/imports';
import { type BugRecord, isOpen } from '../../../shared/records';
import { counted } from '../../../shared/wording';
import { mergeRecords } from '../../history/merge';
import { saveNames } from '../../store/accounts';
import { idsWithStanding } from '../../store/queue';
import { getSetting, setSetting } from '../../store/settings';
import { Stage } from '../../store/stage';
import { areaBeside, type StagingArea } from '../../store/staging-area';
import type { Sink } from '../../trackers/reader';
import type { Project } from '../project';
import { refreshStandings } from '../triage/standings';
import { refreshGuesses } from './guesses';
import { NameBook } from './name-book';
import { TrackerIdentity } from './tracker-identity';

/** Servers stop a search at such a count without saying so. */
const USUAL_CAPS = [500, 1000, 10_000];
const NO_CHANGES = { added: 0, updated: 0, closed: 0, reopened: 0 };

/** What was read, apart from the records themselves. */
class Tally {
  readonly counts = { bugs: 0, fragments: 0, described: 0, dated: 0, closed: 0, assigned: 0 };
  readonly skips = new Map<string, number>();
  readonly warnings = new Set<string>();

  /** `known` is the record joined with what the project already holds of it. */
  count(record: BugRecord, known: BugRecord): void {
    const { counts } = this;
    counts[record.summary === null ? 'fragments' : 'bugs']++;
    if (known.description !== null) counts.described++;
    if (known.createdAt !== null) counts.dated++;
    if (known.assignee !== null) counts.assigned++;
    if (!isOpen(known)) counts.closed++;
  }

  add(other: Tally): void {
    for (const name of Object.keys(this.counts) as (keyof Tally['counts'])[]) this.counts[name] += other.counts[name];
    for (const [reason, count] of other.skips) addTo(this.skips, reason, count);
    for (const warning of other.warnings) this.warnings.add(warning);
  }

  /** What the exports lack, and what that costs. */
  shortcomings(): string[] {
    const { bugs, fragments, described, dated, closed, assigned } = this.counts;
    if (bugs === 0)
      return fragments > 0
        ? [
            `Only comments or history were read, for ${counted(fragments, 'bug')}; they show once the bugs themselves are imported.`,
          ]
        : [];
    return [
      described === 0 &&
        'No descriptions, so suggestions rest on summaries: in Bugzilla, use the XML button under the list.',
      dated === 0 &&
        'No filing dates, so the order of the bugs is guessed from their ids: add the Opened column, or use XML.',
      assigned === 0 && 'No assignees, so the model cannot learn who fixed these bugs: add the Assignee column.',
      closed === 0 && 'Open bugs only, so the model learns nothing new: export fixed bugs too.',
    ].filter((note) => note !== false);
  }
}

/** Gathers records from any number of sources, and adds them to the project in one step. */
export class Intake {
  private readonly stage: Stage;
  private readonly names: NameBook;
  private total = new Tally();
  private trackerUrl: string | null;

  constructor(
    private readonly project: Project,
    area: StagingArea = areaBeside(project.db),
  ) {
    this.stage = new Stage(project.db, area);
    this.names = new NameBook(project.directory().accounts);
    this.trackerUrl = getSetting(project.db, 'trackerUrl');
  }

  get bugsRead(): number {
    return this.total.counts.bugs;
  }

  get hasRecords(): boolean {
    return this.bugsRead + this.total.counts.fragments > 0;
  }

  /** Takes all that `read` gives the sink, or nothing if it throws. `fileName` is for a file that a server may have capped. */
  async take(read: (sink: Sink) => Promise<void>, fileName?: string): Promise<void> {
    const tally = new Tally();
    const identity = new TrackerIdentity(this.trackerUrl);
    const sink: Sink = {
      record: (record) => {
        const stored = this.stage.get(record.id);
        if (stored && !identity.compare(stored.record, record))
          return sink.skip('the project holds another bug under that id');
        const merged = stored ? mergeRecords(stored.record, record) : record;
        tally.count(record, merged);
        if (!stored || !isDeepStrictEqual(merged, stored.record)) this.stage.put(merged, stored?.key);
      },
      skip: (reason) => addTo(tally.skips, reason),
      person: (login, name) => this.names.identify(login, name),
      trackerUrl: (url) => identity.sawUrl(url),
      warn: (warning) => tally.warnings.add(warning),
    };
    await this.stage.atomically(() =>
      this.names.atomically(async () => {
        await read(sink);
        identity.check();
      }),
    );
    if (fileName && USUAL_CAPS.includes(tally.counts.bugs)) {
      sink.warn(
        `${fileName} has exactly ${counted(tally.counts.bugs, 'bug')}, so the tracker probably cut it off: export the rest in date ranges.`,
      );
    }
    this.total.add(tally);
    this.trackerUrl ??= identity.url;
  }

  /** Keeps all that is taken during `work`, or nothing if it throws. */
  async takeTogether(work: () => Promise<void>): Promise<void> {
    const before = { total: new Tally(), trackerUrl: this.trackerUrl };
    before.total.add(this.total);
    try {
      await this.stage.atomically(work);
    } catch (error) {
      Object.assign(this, before);
      throw error;
    }
  }

  publish(): ImportSummary {
    const { db } = this.project;
    const { skips, warnings } = this.total;
    const isUnchanged = this.stage.isEmpty && this.trackerUrl === getSetting(db, 'trackerUrl');
    const changes = isUnchanged
      ? NO_CHANGES
      : this.stage.publish((touched) => {
          saveNames(db, this.names.learnt);
          setSetting(db, 'trackerUrl', this.trackerUrl);
          refreshGuesses(db, touched);
          refreshStandings(this.project);
        });
    const skipNotes = Array.from(
      skips,
      ([reason, count]) => `${counted(count, 'entry was', 'entries were')} skipped: ${reason}.`,
    );
    return {
      bugs: this.bugsRead,
      ...changes,
      skipped: sum(skips.values()),
      total: getSetting(db, 'bugCount'),
      unapplied: idsWithStanding(db, ['pending']).length,
      conflicts: idsWithStanding(db, ['conflict']).length,
      warnings: [...skipNotes, ...warnings, ...this.total.shortcomings()],
    };
  }

  close(): void {
    this.stage.discard();
  }
}
