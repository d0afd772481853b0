import { UserError } from '../../../shared/errors';
import { type Report, severityOf } from '../../../shared/history';
import type { BugRecord } from '../../../shared/records';
import { merge } from '../../history/merge';
import { plainSink, type Sink } from '../../trackers/reader';
import { listFiles } from '../../trackers/sources';
import type { Project } from '../project';
import { type Receiver, readFiles } from './importing';
import { meaningOf } from './meaning';
import { NameBook } from './name-book';

/** An export's bugs, read without being stored. */
export async function reportsInFile(project: Project, path: string): Promise<Report[]> {
  const records = new Map<string, BugRecord>();
  const names = new NameBook((login) => project.directory().account(login)?.name);
  const meaning = meaningOf(project);
  function keep(whole: BugRecord): void {
    const record = { ...whole, component: meaning.read(whole).component, comments: [], changes: [] };
    const earlier = records.get(record.id);
    records.set(record.id, earlier ? merge(earlier, record).record : record);
  }
  const sink: Sink = { ...plainSink(keep), person: (...account) => names.identify(...account) };
  const receiver: Receiver = { take: (read) => read(sink), takeTogether: (work) => work() };
  const failures = await readFiles(listFiles([path]), receiver, project.host, { report: async () => {} });
  if (failures.length > 0) throw new UserError(failures[0]);
  return [...records.values()].flatMap(
    ({ id, summary, description, product, component, reporter, createdAt, ...rest }) =>
      summary === null
        ? []
        : {
            id,
            summary,
            description: description ?? '',
            product: product ?? '',
            component: component ?? '',
            reporter: reporter ?? '',
            filedAt: createdAt,
            severity: severityOf(rest),
          },
  );
}
