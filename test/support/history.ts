import { buildHistory } from '../../src/main/history/build-history';
import { Meaning } from '../../src/main/history/meaning';
import { nodeRuntime } from '../../src/main/jobs/node-runtime';
import { readBugzillaRest } from '../../src/main/trackers/bugzilla/rest';
import { plainSink } from '../../src/main/trackers/reader';
import { loadRanker, MODELS, trainModel } from '../../src/ml/registry';
import { vocabularySchema } from '../../src/shared/meaning';
import { NOBODY } from './planted';

/** Keeps a downloaded encoder between runs. */
export const runtime = nodeRuntime('.cache');
export const SILENT = { report: async () => {} };

export function historyOf(restBugs, nonPeople = [NOBODY], commits = []) {
  const meaning = new Meaning(vocabularySchema.parse({}));
  const records = [];
  for (const bug of restBugs)
    readBugzillaRest(
      bug,
      undefined,
      plainSink((record) => records.push(record)),
    );
  const mirror = records.map((bug) => ({
    ...bug,
    ...Object.fromEntries(
      ['description', 'product', 'component', 'reporter'].map((field) => [field, bug[field] ?? '']),
    ),
    outcome: meaning.outcomeOf(bug),
    patches: [],
    comments: bug.comments.map(({ author, at, text }) => ({ author, at, opening: text.slice(0, 300) })),
  }));
  const times = mirror.flatMap(({ createdAt, changedAt }) => changedAt ?? createdAt ?? []);
  return buildHistory(
    mirror,
    { nonPeople: new Set(nonPeople), personOf: (login) => login },
    times.length > 0 ? Math.max(...times) : null,
    commits,
  );
}

export async function trained(model, history, options = {}, task = SILENT) {
  const advising = MODELS[model].needsAdviser && (await trained(MODELS[model].adviser, history, options, task));
  const request = { model, history, backend: 'wasm', seed: 1, adviserData: advising?.data, ...options };
  const result = await trainModel(request, task, runtime);
  const adviser = advising && { title: 'Adviser', load: async () => advising.ranker };
  // As the project file keeps it: the settings as JSON, and the arrays as bytes.
  const data = {
    settings: JSON.parse(JSON.stringify(result.data.settings)),
    arrays: structuredClone(result.data.arrays),
  };
  return { ...result, ranker: await loadRanker(model, { data, history, runtime, adviser }) };
}

export function draft(summary, fields = {}) {
  return {
    id: '',
    summary,
    description: '',
    product: 'Quill',
    component: 'General',
    reporter: '',
    filedAt: null,
    ...fields,
  };
}
