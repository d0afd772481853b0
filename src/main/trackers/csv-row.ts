import { type DayOrder, readTime } from './dates';
import type { recordOf, Sink } from './reader';

/** The headings that trackers share, with case, spaces and punctuation dropped. */
const HEADINGS = {
  summary: ['shortdesc', 'shortshortdesc', 'summary', 'title'],
  description: ['description'],
  component: ['component', 'components', 'comp'],
  status: ['bugstatus', 'status'],
  resolution: ['resolution'],
  type: ['type', 'bugtype', 'issuetype', 'worktype'],
  assignee: ['assignedto', 'assignee'],
  reporter: ['reporter'],
  severity: ['bugseverity', 'severity', 'sev'],
  priority: ['priority', 'pri'],
  milestone: ['targetmilestone', 'fixversions'],
  createdAt: ['opendate', 'opened', 'created', 'creationts', 'creationtime'],
  changedAt: ['changeddate', 'changed', 'updated', 'deltats', 'lastchangetime'],
  resolvedAt: ['resolved', 'cflastresolved', 'lastresolved'],
  labels: ['labels', 'keywords'],
  restriction: ['securitylevel', 'security', 'groups', 'group', 'buggroup'],
};
/** What spreadsheets and scripts write for an empty value. */
const NOTHING = /^(-*|\[\s*\]|none|null|n\/?a)$/i;

export type Column = string;

/** One tracker's CSV. */
export interface CsvDialect {
  /** Its own columns, `id` among them, and the headings of each. */
  headings: Record<Column, string[]> & { id: string[] };
  /** Whether cells under unknown headings look like one of its bugs. */
  seemsRow(cells: string[]): boolean;
  read(id: string, row: Row, sink: Sink): void;
}

export function columnFor(heading: string, { headings }: CsvDialect): Column | undefined {
  const plain = heading.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  return Object.entries({ ...HEADINGS, ...headings }).find(([, names]) => names.includes(plain))?.[0];
}

/** A spreadsheet may have turned 1234 into 1234.0 or 1,234. */
export function readId(cell: string): string | null {
  if (/^[A-Z][A-Z\d_]*-\d+$/i.test(cell)) return cell.toUpperCase();
  const [, digits] = /^['#]?(\d+|\d{1,3}(?:[,. '\u00a0\u202f]\d{3})+)(?:[.,]00?)?$/.exec(cell) ?? [];
  return digits?.replace(/\D/g, '') ?? null;
}

/** A row's cells by column. A field with many values may repeat its heading. */
export class Row {
  readonly id: string | null;
  private readonly values = new Map<Column | undefined, string[]>();

  constructor(
    cells: string[],
    columns: (Column | undefined)[],
    private readonly order: DayOrder | undefined,
    private readonly sink: Sink,
  ) {
    for (const [n, column] of columns.entries()) {
      if (!column) continue;
      // Bugzilla writes a backslash as its full-width twin.
      const text = (cells[n] ?? '').trim().replaceAll('＼', '\\').replace(/\r\n?/g, '\n');
      this.values.set(column, (this.values.get(column) ?? []).concat(text || []));
    }
    this.id = readId(this.cell('id') ?? '');
  }

  /** Undefined if there is no such column. */
  all(column: Column): string[] | undefined {
    return this.values.get(column);
  }

  cell(column: Column): string | undefined {
    return this.values.has(column) ? (this.all(column)?.[0] ?? '') : undefined;
  }

  time(text: string | undefined): number | null {
    return readTime(text, this.sink, this.order);
  }

  /** The fields under the headings that trackers share, people apart. */
  sharedFields(): Omit<Parameters<typeof recordOf>[0], 'id'> {
    return {
      summary: this.cell('summary'),
      description: this.cell('description'),
      component: this.cell('component') || undefined,
      status: this.cell('status'),
      resolution: this.cell('resolution'),
      type: this.cell('type'),
      severity: this.cell('severity'),
      priority: this.cell('priority'),
      milestone: this.cell('milestone') || undefined,
      labels: this.all('labels')?.join(', '),
      createdAt: this.time(this.cell('createdAt')),
      changedAt: this.time(this.cell('changedAt')),
      resolvedAt: this.time(this.cell('resolvedAt')),
      isRestricted: this.all('restriction')?.some((text) => !NOTHING.test(text)),
    };
  }
}
