import type { BugFields } from '../../../shared/records';
import { TRACKER_NAMES, type TrackerKind } from '../../../shared/sync';
import { areSameBug } from '../../history/merge';
import { BadExport } from '../../trackers/reader';
import { TRACKERS } from '../../trackers/registry';

/** Null where nothing has shown it yet. */
export interface TrackerName {
  kind: TrackerKind | null;
  address: string | null;
}

/** Without dates, a bug that was retitled, or moved as well, is only part of a clash: that does happen. */
const DOUBT = { retitled: 1 / 4, alsoMoved: 1 / 2 };
const ADVICE = 'so their ids would collide; give it a project of its own';

const isWebAddress = (text: string): boolean => URL.canParse(text) && /^https?:$/.test(new URL(text).protocol);

/** Decides whether one file comes from the tracker that the project mirrors. */
export class TrackerIdentity {
  private readonly ours: TrackerName;
  private readonly theirs: TrackerName = { kind: null, address: null };
  private agreements = 0;
  private clashes = 0;
  private firstClash = '';

  constructor(address: string | null, kind: TrackerKind | null = null) {
    this.ours = { kind, address };
  }

  sawUrl(address: string | undefined, kind: TrackerKind | null = null): void {
    const { theirs } = this;
    theirs.kind = kind;
    if (!address || address === theirs.address || !isWebAddress(address)) return;
    const [earlier, site] = [theirs.address, address].map((each) => each && TRACKERS[kind ?? 'bugzilla'].siteOf(each));
    if (earlier && earlier !== site && new URL(address).host === new URL(String(theirs.address)).host)
      throw new BadExport(`holds bugs of both ${earlier} and ${site}, whose ids would collide; export each by itself`);
    theirs.address = address;
  }

  /** Notes a bug that the project already holds, and says whether the incoming one can be the same. */
  compare(stored: BugFields, incoming: BugFields): boolean {
    const isSame = areSameBug(stored, incoming);
    const differs = (field: 'summary' | 'product'): boolean =>
      Boolean(stored[field] && incoming[field]) && stored[field] !== incoming[field];
    if (isSame ?? (Boolean(incoming.summary) && stored.summary === incoming.summary)) this.agreements++;
    else if (isSame === false || differs('summary')) {
      this.clashes += isSame === false ? 1 : differs('product') ? DOUBT.alsoMoved : DOUBT.retitled;
      this.firstClash ||= incoming.id;
    }
    return isSame !== false;
  }

  /**
   * The project's tracker once the file is in; throws if it may not go in.
   * Shared bugs outweigh the address, because trackers move, and a server knows best what it is.
   */
  check({ isLive = false } = {}): TrackerName {
    const kind = this.theirs.kind ?? this.ours.kind ?? 'bugzilla';
    const [theirs, ours] = [this.theirs, this.ours].map(({ address }) => address && TRACKERS[kind].siteOf(address));
    const sharesBugs = this.agreements > this.clashes;
    if (theirs && ours && theirs !== ours && !sharesBugs)
      throw new BadExport(`comes from ${theirs} and this project mirrors ${ours}, ${ADVICE}`);
    if (this.clashes > this.agreements && this.clashes >= 1)
      throw new BadExport(
        `comes from ${theirs ?? 'another tracker'} (its bug ${this.firstClash} is not this project's), ${ADVICE}`,
      );
    if (this.ours.kind && kind !== this.ours.kind && !sharesBugs)
      throw new BadExport(
        `comes from ${TRACKER_NAMES[kind]} and this project from ${TRACKER_NAMES[this.ours.kind]}, ${ADVICE}`,
      );
    const [first, second] = isLive ? [this.theirs, this.ours] : [this.ours, this.theirs];
    return { kind: first.kind ?? second.kind, address: first.address ?? second.address };
  }
}
