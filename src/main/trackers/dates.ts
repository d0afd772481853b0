import { BadExport, type Sink } from './reader';

/** Old Bugzillas write a zone's abbreviation, which no date library resolves. */
const ZONES: Record<string, string> = {
  UTC: '+0000',
  GMT: '+0000',
  WET: '+0000',
  BST: '+0100',
  WEST: '+0100',
  CET: '+0100',
  MET: '+0100',
  CEST: '+0200',
  MEST: '+0200',
  EET: '+0200',
  EEST: '+0300',
  MSK: '+0300',
  JST: '+0900',
  KST: '+0900',
  AEST: '+1000',
  AEDT: '+1100',
  NZST: '+1200',
  NZDT: '+1300',
  EDT: '-0400',
  EST: '-0500',
  CDT: '-0500',
  CST: '-0600',
  MDT: '-0600',
  MST: '-0700',
  PDT: '-0700',
  PST: '-0800',
};

const YEAR_FIRST =
  /^(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)(?:[ T]?(\d\d?):?(\d\d)(?::?(\d\d))?(?:\.\d+)?)? ?(Z|[+-]\d\d:?\d\d|[A-Z]{3,4})?$/;

export const NO_ZONE = 'Some times name no known zone, and were taken as UTC.';

export function readTime(text: string | null | undefined, sink: Sink): number | null {
  if (!text) return null;
  const parts = YEAR_FIRST.exec(text);
  let time = Number.NaN;
  if (parts?.[7] === 'Z') time = Date.parse(text);
  if (parts && Number.isNaN(time)) {
    const [, year, month, day, hour = '00', minute = '00', second = '00', zone = ''] = parts;
    const offset = /^[Z+-]/.test(zone) ? zone : ZONES[zone];
    if (!offset) sink.warn(NO_ZONE);
    time = Date.parse(`${year}-${month}-${day}T${hour.padStart(2, '0')}:${minute}:${second}${offset ?? 'Z'}`);
  }
  if (Number.isNaN(time)) throw new BadExport(`has a date that cannot be read: "${text.slice(0, 40)}"`);
  return time;
}
