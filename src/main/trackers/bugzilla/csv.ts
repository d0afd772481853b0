import type { CsvDialect } from '../csv-row';
import { recordOf } from '../reader';

/** A bug list, headed by field names or by their labels. */
export const bugzillaCsv: CsvDialect = {
  headings: {
    id: ['bugid', 'id', 'bug'],
    product: ['product'],
    assigneeName: ['assignedtorealname', 'assigneerealname'],
    reporterName: ['reporterrealname'],
    duplicateOf: ['dupeof', 'dupid', 'duplicateof'],
  },
  seemsRow: (cells) => cells.length > 3 && /^\d+$/.test(cells[0]),
  read(id, row, sink) {
    const person = (role: string): string | undefined => {
      const login = row.cell(role);
      return login && sink.person(login, row.cell(`${role}Name`));
    };
    sink.record(
      recordOf({
        id,
        ...row.sharedFields(),
        product: row.cell('product'),
        assignee: person('assignee'),
        reporter: person('reporter'),
        duplicateOf: row.cell('duplicateOf'),
      }),
    );
  },
};
