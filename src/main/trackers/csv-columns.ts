import type { Comment } from '../../shared/records';
import { type DayOrder, readTime } from './dates';
import { jiraResolution } from './jira';
import { recordOf, type Sink } from './reader';

/** Bugzilla's field names and labels, then Jira's, with case, spaces and punctuation dropped. */
const HEADINGS = {
  id: ['bugid', 'id', 'bug'],
  key: ['issuekey', 'key'],
  summary: ['shortdesc', 'shortshortdesc', 'summary', 'title'],
  description: ['description'],
  product: ['product'],
  component: ['component', 'components', 'comp'],
  status: ['bugstatus', 'status'],
  statusCategory: ['statuscategory'],
  resolution: ['resolution'],
  assignee: ['assignedto', 'assignee'],
  assigneeName: ['assignedtorealname', 'assigneerealname'],
  assigneeId: ['assigneeid'],
  reporter: ['reporter'],
  reporterName: ['reporterrealname'],
  reporterId: ['reporterid'],
  severity: ['bugseverity', 'severity', 'sev'],
  priority: ['priority', 'pri'],
  milestone: ['targetmilestone', 'fixversions'],
  createdAt: ['opendate', 'opened', 'created', 'creationts'],
  changedAt: ['changeddate', 'changed', 'updated', 'deltats'],
  resolvedAt: ['resolved', 'cflastresolved', 'lastresolved'],
  labels: ['labels', 'keywords'],
  comment: ['comment'],
  securityLevel: ['securitylevel'],
};

export type Column = keyof typeof HEADINGS;

const COLUMNS = new Map(
  Object.entries(HEADINGS).flatMap(([column, headings]) => headings.map((heading) => [heading, column as Column])),
);

export function columnFor(heading: string): Column | undefined {
  return COLUMNS.get(heading.toLowerCase().replace(/[^a-z\d]/g, ''));
}

/** A spreadsheet may have turned 1234 into 1234.0 or 1,234. */
function readId(cell: string): string | null {
  if (/^[A-Z][A-Z\d_]*-\d+$/i.test(cell)) return cell.toUpperCase();
  const [, digits] = /^['#]?(\d+|\d{1,3}(?:[,. '\u00a0\u202f]\d{3})+)(?:[.,]00?)?$/.exec(cell) ?? [];
  return digits?.replace(/\D/g, '') ?? null;
}

/** One row of a Bugzilla or Jira CSV. Jira repeats a heading for each value of a field. */
export function readRow(
  cells: string[],
  columns: (Column | undefined)[],
  order: DayOrder | undefined,
  sink: Sink,
): void {
  // Bugzilla writes a backslash as its full-width twin.
  const all = (column: Column): string[] =>
    cells
      .filter((_, n) => columns[n] === column)
      .map((text) => text.trim().replaceAll('＼', '\\').replace(/\r\n?/g, '\n'));
  const cell = (column: Column): string | undefined =>
    columns.includes(column) ? (all(column).find(Boolean) ?? '') : undefined;
  const time = (column: Column): number | null => readTime(cell(column), sink, order);
  const person = (role: 'assignee' | 'reporter'): string | undefined => {
    const [account, shown] = [cell(`${role}Id`), cell(role)];
    return account ? sink.person(account, shown) : shown && sink.person(shown, cell(`${role}Name`));
  };
  const commentIn = (text: string): Comment => {
    const [, at, author, body] = /^(\d[^;]{7,30});([^;]*);(.*)$/s.exec(text) ?? [];
    return { at: readTime(at, sink, order), author: author || null, text: body ?? text, isPrivate: false };
  };

  const id = readId(cell('key') ?? cell('id') ?? '');
  if (id === null || cells.length === 1) {
    sink.skip('the row has no bug id');
    return;
  }
  const isJira = columns.includes('key');
  sink.record(
    recordOf({
      id,
      summary: cell('summary'),
      description: cell('description'),
      product: isJira ? id.split('-')[0] : cell('product'),
      component: cell('component'),
      status: cell('status'),
      resolution: isJira ? jiraResolution(cell('resolution'), cell('statusCategory')) : cell('resolution'),
      assignee: person('assignee'),
      reporter: person('reporter'),
      severity: cell('severity'),
      priority: cell('priority'),
      milestone: cell('milestone'),
      labels: columns.includes('labels') ? all('labels').filter(Boolean).join(', ') : undefined,
      createdAt: time('createdAt'),
      changedAt: time('changedAt'),
      resolvedAt: time('resolvedAt'),
      isRestricted: columns.includes('securityLevel') ? cell('securityLevel') !== '' : undefined,
      comments: all('comment').filter(Boolean).map(commentIn),
    }),
  );
}
