import type { Attachment, Comment } from '../../../shared/records';
import { type CsvDialect, type Row, readId } from '../csv-row';
import { isPatchName, recordOf } from '../reader';
import { ISSUE_KEY, productOf, readState } from './terms';

/** A comment or an attachment: its date, its author and the rest, joined by semicolons. */
function readEntry(cell: string, row: Row): Omit<Comment, 'isPrivate'> {
  const [, at, author, text = cell] = /^(\d[^;]{7,30});([^;]*);(.*)$/s.exec(cell) ?? [];
  return { at: row.time(at), author: author || null, text };
}

function readAttachment(cell: string, row: Row): Attachment {
  const { text, ...entry } = readEntry(cell, row);
  const [name] = text.split(';');
  return { name, isPatch: isPatchName(name), ...entry };
}

export const jiraCsv: CsvDialect = {
  headings: {
    id: ['issuekey', 'workitemkey', 'key'],
    stableId: ['issueid', 'workitemid'],
    category: ['statuscategory'],
    assigneeId: ['assigneeid'],
    reporterId: ['reporterid'],
    watchers: ['watchers'],
    watcherIds: ['watchersid'],
    duplicateOf: ['outwardissuelinkduplicate'],
    attachment: ['attachment'],
    comment: ['comment'],
  },
  seemsRow: (cells) => cells.length > 1 && cells.some((cell) => ISSUE_KEY.test(cell)),
  read(id, row, sink) {
    const person = (role: string): string | undefined => {
      const [account, shown] = [row.cell(`${role}Id`), row.cell(role)];
      return account ? sink.person(account, shown, { stableId: account }) : shown;
    };
    const state = { status: row.cell('status'), category: row.cell('category'), resolution: row.cell('resolution') };
    sink.tracker('jira');
    sink.record(
      recordOf({
        id,
        ...row.sharedFields(),
        ...readState(state, sink),
        stableId: readId(row.cell('stableId') ?? ''),
        product: productOf(id),
        assignee: person('assignee'),
        reporter: person('reporter'),
        duplicateOf: row.cell('duplicateOf'),
        cc: row.all('watcherIds') ?? row.all('watchers'),
        attachments: row.all('attachment')?.map((cell) => readAttachment(cell, row)),
        comments: row.all('comment')?.map((cell) => ({ ...readEntry(cell, row), isPrivate: false })),
      }),
    );
  },
};
