import type { BugFields } from '../../../shared/records';
import { areSameBug } from '../../history/merge';
import { BadExport } from '../../trackers/reader';

/** Every repository on GitHub is a tracker of its own. */
function trackerName(url: string): string {
  const { host, pathname } = new URL(url);
  return host === 'github.com' ? host + pathname.replace(/\/$/, '').toLowerCase() : host;
}

/** Decides whether one file comes from the tracker that the project mirrors. */
export class TrackerIdentity {
  url: string | null = null;
  private agreements = 0;
  private clashes = 0;
  private firstClash = '';

  constructor(private readonly projectUrl: string | null) {}

  sawUrl(url: string): void {
    if (URL.canParse(url) && /^https?:$/.test(new URL(url).protocol)) this.url = url;
  }

  /** Notes an id that the project already holds, and says whether it can be the same bug. */
  compare(stored: BugFields, incoming: BugFields): boolean {
    const isSame = areSameBug(stored, incoming);
    if (isSame) this.agreements++;
    if (isSame === false) {
      this.clashes++;
      this.firstClash ||= incoming.id;
    }
    return isSame !== false;
  }

  /** Shared bugs outweigh the address, because trackers move. */
  check(): void {
    const advice = 'so their ids would collide; give it a project of its own';
    const [theirs, ours] = [this.url, this.projectUrl].map((url) => url && trackerName(url));
    if (theirs && ours && theirs !== ours && this.agreements <= this.clashes) {
      throw new BadExport(`comes from ${theirs} and this project mirrors ${ours}, ${advice}`);
    }
    if (this.clashes > this.agreements) {
      throw new BadExport(
        `comes from ${theirs ?? 'another tracker'} (its bug ${this.firstClash} is not this project's), ${advice}`,
      );
    }
  }
}
