import { chunks } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import type { Report } from '../../shared/history';
import type { ModelName } from '../../shared/ranking';
import type { BugRecord } from '../../shared/records';
import type { Suggestion } from '../../shared/views';
import { mergeRecords } from '../history/merge';
import { nameLookup } from '../store/accounts';
import { reportLookup } from '../store/mirror';
import type { Sink } from '../trackers/reader';
import { listFiles } from '../trackers/sources';
import { readFiles } from './importing';
import { activeModel, rankerOf } from './models';
import type { Project } from './project';

export interface SuggestOptions {
  model?: ModelName | undefined;
  top: number;
  explain: boolean;
}

/** Whole rankings are held for this many reports at a time. */
const BATCH = 256;

export async function suggest(project: Project, reports: Report[], options: SuggestOptions): Promise<Suggestion[]> {
  const model = options.model ?? activeModel(project);
  const ranker = await rankerOf(project, model);
  const nameOf = nameLookup(project.db);
  const suggestions: Suggestion[] = [];
  for (const batch of chunks(reports, BATCH)) {
    for (const [n, ranking] of (await ranker.rank(batch)).entries()) {
      const candidates = ranking
        .slice(0, options.top)
        .map(({ login, probability }) => ({ login, name: nameOf(login), probability }));
      const explanations = options.explain
        ? await ranker.explain(
            batch[n],
            candidates.map(({ login }) => login),
          )
        : null;
      suggestions.push({ id: batch[n].id, model, candidates, explanations });
    }
  }
  return suggestions;
}

export function noSuchBug(id: string): UserError {
  return new UserError(`This project has no bug ${id}.`);
}

export function storedReports({ db }: Project, ids: string[]): Report[] {
  const reportOf = reportLookup(db);
  return ids.map((id) => {
    const report = reportOf(id);
    if (!report) throw noSuchBug(id);
    return report;
  });
}

/** An export's bugs, read without being stored. */
export async function reportsInFile(path: string): Promise<Report[]> {
  const records = new Map<string, BugRecord>();
  const ignore = (): void => {};
  const sink: Sink = {
    record(whole) {
      const record = { ...whole, comments: [], changes: [] };
      const earlier = records.get(record.id);
      records.set(record.id, earlier ? mergeRecords(earlier, record) : record);
    },
    skip: ignore,
    displayName: ignore,
    trackerUrl: ignore,
    warn: ignore,
  };
  const { failures } = await readFiles(listFiles([path]), (read) => read(sink), { report: async () => {} });
  if (failures.length > 0) throw new UserError(failures[0]);
  return [...records.values()].flatMap(({ id, summary, description, product, component, reporter }) =>
    summary === null
      ? []
      : {
          id,
          summary,
          description: description ?? '',
          product: product ?? '',
          component: component ?? '',
          reporter: reporter ?? '',
        },
  );
}
