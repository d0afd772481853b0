// The overview as a document. It is gathered once, and then written in any of three forms.
import { mapValues } from '../../../shared/collections';
import type { Figure, ReportFormat } from '../../../shared/overview';
import { isoTime } from '../../../shared/time';
import { placeName } from '../../../shared/wording';
import { restrictedAmong } from '../../store/oversight';
import { trackerOf } from '../mirroring/tracker';
import { type Project, projectName } from '../project';
import { rowsOf } from '../triage/queue';
import { overview, overviewBugs, teamRisks } from './overview';
import type { NamedBugs, Report } from './report-data';
import { reportHtml } from './report-html';
import { reportMarkdown } from './report-markdown';
import { trackRecord } from './track-record';

const MOST_NAMED = 10;

function gather(project: Project): Report {
  const view = overview(project);
  const { overCapacity, soleOwners } = teamRisks(project);
  const { bugUrl } = trackerOf(project);
  function named({ key, count }: Figure): NamedBugs {
    const ids = overviewBugs(project, { key });
    const restricted = restrictedAmong(project.db, ids);
    const rows = rowsOf(project, ids.filter((id) => !restricted.has(id)).slice(0, MOST_NAMED));
    return {
      count,
      restricted: restricted.size,
      bugs: rows.map(({ id, summary, holderName }) => ({
        id,
        summary: summary ?? '',
        holder: holderName,
        link: bugUrl(id),
      })),
    };
  }
  return {
    project: projectName(project.path),
    asOf: isoTime(view.asOf),
    lastMeeting: isoTime(view.lastMeetingAt),
    since: isoTime(view.asOf === null ? null : view.since),
    sinceMeeting: mapValues(view.sinceMeeting, ({ count }) => count),
    needsTriage: view.untriaged.count,
    triageDays: view.triageDays,
    weeks: view.weeks.map(({ end, filed, closed, untriaged, triaged }) => ({
      end: isoTime(end) ?? '',
      filed: filed.count,
      closed: closed.count,
      untriaged: untriaged?.count ?? null,
      daysToTriage: typeof triaged?.days === 'number' ? Number(triaged.days.toFixed(1)) : null,
    })),
    attention: mapValues(view.attention, named),
    surges: view.surges.map((surge) => ({
      kind: surge.kind,
      name: surge.name,
      usual: Number(surge.usual.toFixed(1)),
      ...named(surge),
    })),
    overCapacity: overCapacity.map(({ name, load, capacity }) => ({ name, load, capacity })),
    soleOwners: soleOwners.map((place) => ({ component: placeName(place), name: place.name, share: place.share })),
    trackRecord: trackRecord(project),
  };
}

export function writeReport(project: Project, format: ReportFormat): string {
  const report = gather(project);
  return format === 'json'
    ? `${JSON.stringify(report, null, 2)}\n`
    : format === 'html'
      ? reportHtml(report)
      : reportMarkdown(report);
}
