import { isDeepStrictEqual } from 'node:util';
import { NO_PAST } from '../../../shared/bug-state';
import type { ImportSummary, MirrorChanges } from '../../../shared/imports';
import type { BugRecord } from '../../../shared/records';
import { withoutFutureDates } from '../../history/future-dates';
import type { Meaning } from '../../history/meaning';
import { merge } from '../../history/merge';
import { isNewsTo, saveAccountNews } from '../../store/accounts';
import { noteHistoryChange } from '../../store/history-log';
import { followRenamedBug } from '../../store/journal';
import { earlierBugKeeper, keepingEarlierAccounts } from '../../store/last-import';
import { newestChange } from '../../store/mirror';
import { getSetting, setSetting } from '../../store/settings';
import { Stage } from '../../store/stage';
import { areaBeside, type StagingArea } from '../../store/staging-area';
import type { Sink } from '../../trackers/reader';
import type { Project } from '../project';
import { advance, lifecycleCounts } from '../triage/lifecycle';
import { type Doubt, describeDoubts } from './doubts';
import { Findings } from './findings';
import { refreshGuesses } from './guesses';
import { meaningOf } from './meaning';
import { beginImport } from './taking-back';
import type { TrackerName } from './tracker-identity';

type Role = 'import' | 'later part' | 'send';

const NO_CHANGES = { added: 0, updated: 0, closed: 0, reopened: 0 };

function storedTracker({ db }: Project): TrackerName {
  return { kind: getSetting(db, 'trackerKind'), address: getSetting(db, 'trackerUrl') };
}

/** Gathers records from any number of sources, and adds them to the project in one step. */
export class Intake {
  private readonly stage: Stage;
  private readonly meaning: Meaning;
  private readonly clock = Date.now();
  private readonly doubts: [Doubt, string][] = [];
  private total: Findings;

  constructor(
    private readonly project: Project,
    area: StagingArea = areaBeside(project.db),
  ) {
    const directory = project.directory();
    this.meaning = meaningOf(project);
    this.stage = new Stage(project.db, area, this.meaning.read);
    this.total = new Findings(storedTracker(project), (login) => directory.account(login)?.name);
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

  /** A sync's later parts extend its first, and what a send reads is never taken back. */
  publish(role: Role = 'import'): ImportSummary {
    const { project } = this;
    const { tracker, names, terms, skipped } = this.total;
    const { stated } = this.meaning.vocabulary;
    const revision = getSetting(project.db, 'revision');
    const hasNews = (): boolean =>
      !isDeepStrictEqual(tracker, storedTracker(project)) ||
      [...terms].some(([key, reading]) => stated[key] !== reading) ||
      isNewsTo(project.directory().accounts, names.learnt);
    const changes = this.stage.isEmpty && !hasNews() ? NO_CHANGES : this.store(role);
    return {
      bugs: this.bugsRead,
      ...changes,
      skipped,
      total: getSetting(project.db, 'bugCount'),
      ...lifecycleCounts(project, revision),
      warnings: [...this.total.notes(meaningOf(project)), ...describeDoubts(this.doubts)],
    };
  }

  close(): void {
    this.stage.discard();
  }

  private store(role: Role): MirrorChanges {
    const { project, stage } = this;
    const { db } = project;
    const { tracker, names, terms } = this.total;

    let [hasRemovedText, hasRenamedBug] = [false, false];
    const counts = stage.publish({
      before(replacements) {
        if (role === 'import') beginImport(db, stage.baseKey);
        const [last, keep] = [getSetting(db, 'lastImport'), earlierBugKeeper(db)];
        for (const { earlier, later } of replacements) {
          if (earlier.record.id !== later.record.id) {
            followRenamedBug(db, earlier.record.id, later.record.id);
            hasRenamedBug = true;
          }
          hasRemovedText ||= (later.past?.texts.length ?? 0) > (earlier.past?.texts.length ?? 0);
          if (last && role === 'send') keep(later, later.record, true);
          else if (last && earlier.key <= last.lastKey) keep(earlier, later.record, false);
        }
      },
      after(touched, { added, updated }) {
        const last = getSetting(db, 'lastImport');
        setSetting(db, 'trackerKind', tracker.kind);
        setSetting(db, 'trackerUrl', tracker.address);
        const ids = keepingEarlierAccounts(db, role !== 'send' && Boolean(last?.lastKey), () => {
          saveAccountNews(db, names.learnt);
          return refreshGuesses(db, touched, terms, [...names.learnt.keys()]);
        });
        noteHistoryChange(db, hasRenamedBug ? null : ids);
        if (!getSetting(db, 'followedSince') && added > 0)
          setSetting(db, 'followedSince', { time: newestChange(db) ?? 0, revision: getSetting(db, 'revision') });
        advance(project, { ids });
        if (!last || role === 'send') return;
        setSetting(db, 'lastImport', { ...last, added: last.added + added, updated: last.updated + updated });
      },
    });
    // The write-ahead log still holds the pages as they were.
    if (hasRemovedText && !db.inTransaction) db.pragma('wal_checkpoint(truncate)');
    return counts;
  }

  private add(given: BugRecord, found: Findings, isLive: boolean): void {
    const { usesLabels } = this.meaning.vocabulary;
    const sound = withoutFutureDates(given, this.clock);
    if (sound !== given) this.doubts.push(['future', given.id]);
    const record = usesLabels ? { ...sound, component: this.meaning.read(sound).component } : sound;
    const stored = this.stage.find(record);
    if (stored && !found.identity.compare(stored.record, record)) {
      found.skip('the project holds another bug under that id');
      return;
    }
    const {
      record: merged,
      past,
      tie,
    } = stored ? merge(stored.record, record, { past: stored.past, isLive }) : { record };
    if (tie) this.doubts.push([tie, record.id]);
    // A bug that the tracker shows again, or that has changed since, is not gone.
    if (isLive || merged.changedAt !== stored?.record.changedAt) merged.goneAs = record.goneAs;
    found.count(record, merged);
    if (!stored || !isDeepStrictEqual(merged, stored.record))
      this.stage.put(merged, stored?.key, past === NO_PAST ? undefined : past);
  }
}
