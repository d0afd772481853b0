import { isDeepStrictEqual } from 'node:util';
import type { ImportSummary } from '../../../shared/imports';
import type { BugRecord } from '../../../shared/records';
import type { Meaning } from '../../history/meaning';
import { mergeRecords } from '../../history/merge';
import { isNewsTo, saveAccountNews } from '../../store/accounts';
import { idsWithStanding } from '../../store/queue';
import { getSetting, setSetting } from '../../store/settings';
import { Stage } from '../../store/stage';
import { areaBeside, type StagingArea } from '../../store/staging-area';
import type { Sink } from '../../trackers/reader';
import type { Project } from '../project';
import { refreshStandings } from '../triage/standings';
import { Findings } from './findings';
import { refreshGuesses } from './guesses';
import { meaningOf } from './meaning';
import type { TrackerName } from './tracker-identity';

const NO_CHANGES = { added: 0, updated: 0, closed: 0, reopened: 0 };

function storedTracker({ db }: Project): TrackerName {
  return { kind: getSetting(db, 'trackerKind'), address: getSetting(db, 'trackerUrl') };
}

/** Gathers records from any number of sources, and adds them to the project in one step. */
export class Intake {
  private readonly stage: Stage;
  private readonly meaning: Meaning;
  private total: Findings;

  constructor(
    private readonly project: Project,
    area: StagingArea = areaBeside(project.db),
  ) {
    const { accounts } = project.directory();
    this.meaning = meaningOf(project);
    this.stage = new Stage(project.db, area, this.meaning.read);
    this.total = new Findings(storedTracker(project), (login) => accounts.get(login)?.name);
  }

  get bugsRead(): number {
    return this.total.counts.bugs;
  }

  get hasRecords(): boolean {
    return this.bugsRead + this.total.counts.fragments > 0;
  }

  /** Takes all that `read` gives the sink, or nothing if it throws. Without a `fileName` it comes from the server itself. */
  async take(read: (sink: Sink) => Promise<void>, fileName?: string): Promise<void> {
    const found = this.total.part();
    await this.stage.atomically(async () => {
      await read(found.sink((record) => this.add(record, found, fileName === undefined)));
      found.endSource(fileName);
    });
    this.total.add(found);
  }

  /** Keeps all that is taken during `work`, or nothing if it throws. */
  async takeTogether(work: () => Promise<void>): Promise<void> {
    const whole = this.total;
    this.total = whole.part();
    try {
      await this.stage.atomically(work);
      whole.add(this.total);
    } finally {
      this.total = whole;
    }
  }

  publish(): ImportSummary {
    const { db } = this.project;
    const { tracker, names, terms, skipped } = this.total;
    const { stated } = this.meaning.vocabulary;
    const hasNews =
      !isDeepStrictEqual(tracker, storedTracker(this.project)) ||
      [...terms].some(([key, reading]) => stated[key] !== reading) ||
      isNewsTo(this.project.directory().accounts, names.learnt);
    const changes =
      this.stage.isEmpty && !hasNews
        ? NO_CHANGES
        : this.stage.publish((touched) => {
            saveAccountNews(db, names.learnt);
            setSetting(db, 'trackerKind', tracker.kind);
            setSetting(db, 'trackerUrl', tracker.address);
            refreshGuesses(db, touched, terms);
            refreshStandings(this.project);
          });
    return {
      bugs: this.bugsRead,
      ...changes,
      skipped,
      total: getSetting(db, 'bugCount'),
      unapplied: idsWithStanding(db, ['pending']).length,
      conflicts: idsWithStanding(db, ['conflict']).length,
      warnings: this.total.notes(meaningOf(this.project)),
    };
  }

  close(): void {
    this.stage.discard();
  }

  private add(given: BugRecord, found: Findings, isLive: boolean): void {
    const { usesLabels } = this.meaning.vocabulary;
    const record = usesLabels ? { ...given, component: this.meaning.read(given).component } : given;
    const stored = this.stage.find(record);
    if (stored && !found.identity.compare(stored.record, record)) {
      found.skip('the project holds another bug under that id');
      return;
    }
    const merged = stored ? mergeRecords(stored.record, record) : record;
    // A bug that the tracker shows again, or that has changed since, is not gone.
    if (isLive || merged.changedAt !== stored?.record.changedAt) merged.goneAs = record.goneAs;
    found.count(record, merged);
    if (!stored || !isDeepStrictEqual(merged, stored.record)) this.stage.put(merged, stored?.key);
  }
}
