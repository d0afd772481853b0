import { utc } from '@date-fns/utc';
import { parse } from 'date-fns/parse';
import { englishMonth } from './months';
import { BadExport, type Sink } from './reader';

/** Old Bugzillas write a zone's abbreviation, which no date library resolves. Hours east of UTC. */
const ZONES: Record<string, number> = {
  Z: 0,
  UTC: 0,
  GMT: 0,
  WET: 0,
  BST: 1,
  WEST: 1,
  CET: 1,
  MET: 1,
  CEST: 2,
  MEST: 2,
  EET: 2,
  EEST: 3,
  MSK: 3,
  JST: 9,
  KST: 9,
  AEST: 10,
  AEDT: 11,
  NZST: 12,
  NZDT: 13,
  EDT: -4,
  EST: -5,
  CDT: -5,
  CST: -6,
  MDT: -6,
  MST: -7,
  PDT: -7,
  PST: -8,
};

const ISO_UTC = /^\d{4}-\d\d-\d\dT[\d:.]+Z$/;
const ZONE = /(?<=:\d\d|\.\d{1,9}|[AP]M) ?(?:(?:GMT|UTC)?([+-])(\d\d):?(\d\d)?|(Z|[A-Z]{3,5}))(?: \(.*\))?$/;
const CLOCK = /[ T,]+(\d\d?):(\d\d)(?::(\d\d))?(?:[.,]\d+)? ?([AP]M)?$/i;
const WEEKDAY = /^\p{L}{2,10}\.?, (?=\d|\p{L}+ \d)/u;
const YEAR_LAST = /^(\d\d?)([./-])(\d\d?)\2(?:\d\d|\d{4})(?!\d)/;
/** A spreadsheet's count of days, for the years 1990 to 2100. */
const SERIAL = /^[3-7]\d{4}([.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;
const DAY_FORMATS = ['yyyyMMdd', 'd MMM yy', 'd MMM yyyy', 'MMM d yyyy'];

const NO_ZONE = 'Some times name no known zone, and were taken as UTC.';

export type DayOrder = 'dayFirst' | 'monthFirst';

/** What a date such as 03/04/2024 shows about the order of day and month; null if it does not raise the question. */
export function dayOrderOf(text: string): DayOrder | 'unknown' | null {
  const [, first, separator, second] = YEAR_LAST.exec(text.trim()) ?? [];
  if (!first) return null;
  if (Number(second) > 12) return 'monthFirst';
  return Number(first) > 12 || separator === '.' ? 'dayFirst' : 'unknown';
}

function readDay(text: string, order: DayOrder | undefined): number {
  const [, year, month, day] = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? [];
  if (year) return Date.parse(`${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`);
  const shown = dayOrderOf(text);
  const known = order ?? shown;
  if (shown && known === 'unknown')
    throw new BadExport(`has dates such as "${text}" that could be day or month first; save them as YYYY-MM-DD`);
  const numeric = known === 'dayFirst' ? ['d M yy', 'd M yyyy'] : ['M d yy', 'M d yyyy'];
  const spaced = text.replace(/[-/., ]+/g, ' ').replace(/\d\d?月|\p{L}+/gu, englishMonth);
  for (const format of shown ? numeric : DAY_FORMATS) {
    const time = parse(spaced, format, Date.now(), { in: utc }).getTime();
    if (time > 0) return time;
  }
  return Number.NaN;
}

function readLocal(text: string, order: DayOrder | undefined): number {
  if (SERIAL.test(text)) return Math.round((Number(text.replace(',', '.')) - SERIAL_OF_1970) * 86_400) * 1000;
  const spaced = text.replace(/^(\d{8})(\d\d)(\d\d)(\d\d)$/, '$1 $2:$3:$4');
  const [clock = '', hour = 0, minute = 0, second = 0, half] = CLOCK.exec(spaced) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return (
    readDay(spaced.slice(0, spaced.length - clock.length), order) +
    ((hours * 60 + Number(minute)) * 60 + Number(second)) * 1000
  );
}

/** Reads a time as trackers and spreadsheets write it. `order` is what the rest of the file has shown. */
export function readTime(
  written: string | null | undefined,
  sink: Pick<Sink, 'warn'>,
  order?: DayOrder,
): number | null {
  if (!written) return null;
  let time = ISO_UTC.test(written) ? Date.parse(written) : Number.NaN;
  if (Number.isNaN(time) && written.length < 100) {
    const text = written.replace(/\s+/g, ' ').trim().replace(WEEKDAY, '');
    if (text === '' || text.startsWith('0000-00-00')) return null;
    const [zone = '', sign, hours, minutes = 0, name] = ZONE.exec(text) ?? [];
    const offset = sign ? Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60) : ZONES[name];
    if (offset === undefined) sink.warn(NO_ZONE);
    time = readLocal(text.slice(0, text.length - zone.length), order) - Math.round((offset ?? 0) * 3_600_000);
  }
  if (Number.isNaN(time))
    throw new BadExport(
      `has a date that cannot be read ("${written.slice(0, 40)}"); save dates as YYYY-MM-DD, or export in English`,
    );
  return time;
}
