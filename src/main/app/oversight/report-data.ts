import { ATTENTION, type AttentionKind, SINCE_MEETING, type Surge } from '../../../shared/overview';
import { spokenDay } from '../../../shared/time';
import { TRACK_RECORD_COLUMNS, type TrackRecord, trackRecordVerdict } from '../../../shared/track-record';
import { counted, percent } from '../../../shared/wording';

export interface NamedBugs {
  count: number;
  /** These are counted, and never named. */
  restricted: number;
  /** The newest few of the rest. */
  bugs: { id: string; summary: string; holder: string | null; link: string | null }[];
}

/** The report's JSON. Times are ISO. */
export interface Report {
  project: string;
  asOf: string | null;
  lastMeeting: string | null;
  since: string | null;
  sinceMeeting: Record<keyof typeof SINCE_MEETING, number>;
  needsTriage: number;
  triageDays: number;
  weeks: { end: string; filed: number; closed: number; untriaged: number | null; daysToTriage: number | null }[];
  attention: Record<AttentionKind, NamedBugs>;
  surges: (Pick<Surge, 'kind' | 'name' | 'usual'> & NamedBugs)[];
  overCapacity: { name: string; load: number; capacity: number }[];
  soleOwners: { component: string; name: string; share: number }[];
  trackRecord: TrackRecord;
}

/** A part of the document, as plain text that each form escapes in its own way. */
export interface Section {
  heading: string;
  text?: string;
  bugs?: NamedBugs['bugs'];
  /** What the list leaves out. */
  footnote?: string;
  /** The first row holds the headings. */
  table?: string[][];
  /** It stands for the weeks, which a page can also draw. */
  isWeeks?: boolean;
}

export const dayOf = (time: string): string => spokenDay(Date.parse(time));
const cell = (value: number | null): string => value?.toLocaleString('en') ?? 'unknown';

function listing(heading: string, { count, restricted, bugs }: NamedBugs, text?: string): Section {
  const more = count - restricted - bugs.length;
  const rest = [more > 0 && `${cell(more)} more`, restricted > 0 && counted(restricted, 'restricted bug')].filter(
    Boolean,
  );
  return {
    heading: `${heading}: ${cell(count)}`,
    text,
    bugs,
    footnote: rest.length > 0 ? `Not named here: ${rest.join(', and ')}.` : undefined,
  };
}

export function titleOf({ project, asOf }: Report): string {
  return `${project}: the bug queue${asOf ? ` on ${dayOf(asOf)}` : ''}`;
}

export function sectionsOf(report: Report): Section[] {
  const {
    lastMeeting,
    since,
    sinceMeeting,
    needsTriage,
    weeks,
    attention,
    surges,
    overCapacity,
    soleOwners,
    trackRecord,
  } = report;
  const concerns = [
    ...surges.map((surge) =>
      listing(`A surge in ${surge.name}`, surge, `A usual week has ${surge.usual} such reports.`),
    ),
    ...(Object.keys(ATTENTION) as AttentionKind[])
      .filter((kind) => attention[kind].count > 0)
      .map((kind) =>
        listing(
          ATTENTION[kind],
          attention[kind],
          kind === 'overdue' ? `The limit is ${counted(report.triageDays, 'day')}.` : undefined,
        ),
      ),
    overCapacity.length > 0 && {
      heading: 'People over capacity',
      table: [
        ['Person', 'Bugs in hand', 'Capacity'],
        ...overCapacity.map(({ name, load, capacity }) => [name, cell(load), cell(capacity)]),
      ],
    },
    soleOwners.length > 0 && {
      heading: 'Components that rest on one person',
      table: [
        ['Component', 'Person', 'Share of the year’s fixes'],
        ...soleOwners.map(({ component, name, share }) => [component, name, percent(share)]),
      ],
    },
  ].filter((section) => section !== false);
  return [
    {
      heading: lastMeeting ? `Since the meeting of ${dayOf(lastMeeting)}` : since ? `Since ${dayOf(since)}` : 'So far',
      table: [
        [...Object.values(SINCE_MEETING), 'Need triage now'],
        [...Object.values(sinceMeeting), needsTriage].map(cell),
      ],
    },
    weeks.length > 1 && {
      heading: 'By week',
      isWeeks: true,
      table: [
        ['Week up to', 'Filed', 'Closed', 'Untriaged at its end', 'Median days to triage'],
        ...weeks.map(({ end, filed, closed, untriaged, daysToTriage }) => [
          dayOf(end),
          ...[filed, closed, untriaged, daysToTriage].map(cell),
        ]),
      ],
    },
    ...(concerns.length > 0 ? concerns : [{ heading: 'Nothing needs attention' }]),
    trackRecord.rows.length > 0 && {
      heading: 'How the suggestions have fared',
      text: trackRecordVerdict(trackRecord),
      table: [
        TRACK_RECORD_COLUMNS.map(({ heading }) => heading),
        ...trackRecord.rows.map((row) => TRACK_RECORD_COLUMNS.map((column) => column.cell(row))),
      ],
    },
  ].filter((section) => section !== false);
}
