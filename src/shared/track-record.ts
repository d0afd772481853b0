import { GRADES, type Grade, STEP_KINDS, type StepKind } from './steps';
import { percent } from './wording';

/** So many out of so many. */
export interface Tally {
  hits: number;
  of: number;
}

export interface TrackRecordRow {
  kind: StepKind;
  grade: Grade;
  forecasts: number;
  /** Of those that the tracker has judged, without help from the lead's taking them. */
  right: Tally;
  /** Of those that a lead has decided. */
  accepted: Tally;
  /** Of the accepted ones that have had time to come back. */
  stuck: Tally;
}

export interface TrackRecord {
  rows: TrackRecordRow[];
  /** Over the sure steps of every kind. */
  sure: Tally;
  target: number;
}

/** A smaller sample says too little either way. */
const FEWEST_JUDGED = 20;

export function isBelowTarget({ sure, target }: TrackRecord): boolean {
  return sure.of >= FEWEST_JUDGED && sure.hits < target * sure.of;
}

export function describeTally({ hits, of }: Tally): string {
  return of === 0 ? 'none yet' : `${percent(hits / of)} of ${of.toLocaleString('en')}`;
}

export function trackRecordVerdict(record: TrackRecord): string {
  const { rows, sure, target } = record;
  if (rows.length === 0)
    return 'Nothing has been suggested yet. Each bug’s first suggestion is kept, and judged as later imports show what happened.';
  if (sure.of < FEWEST_JUDGED)
    return `The tracker has judged ${sure.of} of the sure steps so far; ${FEWEST_JUDGED} are needed to compare them with your target.`;
  return `Sure steps were right in ${describeTally(sure)} cases, which ${isBelowTarget(record) ? 'is below' : 'meets'} your target of ${percent(target)}.`;
}

export const TRACK_RECORD_COLUMNS: { heading: string; cell(row: TrackRecordRow): string }[] = [
  { heading: 'Step', cell: ({ kind }) => STEP_KINDS[kind] },
  { heading: 'Grade', cell: ({ grade }) => GRADES[grade] },
  { heading: 'Suggested', cell: ({ forecasts }) => forecasts.toLocaleString('en') },
  { heading: 'Right', cell: ({ kind, right }) => (kind === 'needinfo' ? 'not judged' : describeTally(right)) },
  { heading: 'Accepted', cell: ({ accepted }) => describeTally(accepted) },
  { heading: 'Stuck', cell: ({ stuck }) => describeTally(stuck) },
];
