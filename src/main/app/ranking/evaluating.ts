import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Run } from '../../../ml/evaluation/experiment';
import type { ValidInput } from '../../../shared/api';
import { UserError } from '../../../shared/errors';
import type { Evaluation, Experiment } from '../../../shared/evaluation';
import type { History } from '../../../shared/history';
import type { TrainingOptions } from '../../../shared/models';
import { buildHistory } from '../../history/build-history';
import { lastResolution } from '../../history/close-time';
import { asThePaperReads } from '../../history/paper-reading';
import { compute, type JobControl } from '../../jobs/compute';
import { commentTexts, readMirror } from '../../store/history-rows';
import { readRuns, saveRun } from '../../store/runs';
import { getSetting, saveSetting } from '../../store/settings';
import type { Project } from '../project';
import { onBestBackend } from './backends';

const isPlain = ({ verifiedOnly, resolverAsFixer, withComments }: Experiment): boolean =>
  !verifiedOnly && !resolverAsFixer && !withComments;

function historyFor(project: Project, experiment: Experiment): History {
  if (isPlain(experiment)) return project.history();
  const { db } = project;
  const mirror = readMirror(db);
  if (experiment.resolverAsFixer && !mirror.some(lastResolution))
    throw new UserError('This project does not say who resolved its bugs; that takes an export with history.');
  const comments = experiment.withComments ? commentTexts(db) : new Map();
  return buildHistory(
    asThePaperReads(mirror, experiment, comments),
    project.directory(),
    getSetting(db, 'lastActivity'),
  );
}

/** Stands for all that a round's result rests on: the code, the options, the history and any file of vectors. */
function fingerprint(options: TrainingOptions, history: History): string {
  const edits = [options.wordVectors, options.encoder].map(
    (path) => path && statSync(path, { throwIfNoEntry: false })?.mtimeMs,
  );
  const hash = createHash('sha256').update(JSON.stringify([process.env.WHOFIX_SOURCE_HASH, options, edits]));
  for (const part of [{ ...history, bugs: [] }, ...history.bugs]) hash.update(JSON.stringify(part));
  return hash.digest('hex');
}

/** Each run is kept as it ends, so the same request goes on where it stopped. */
export async function evaluate(
  project: Project,
  { forAccuracy, ...experiment }: ValidInput<'startEvaluation'>,
  control: JobControl,
): Promise<Evaluation> {
  const { db, historyRevision } = project;
  const { models, download: _, ...options } = experiment;
  const history = historyFor(project, experiment);
  const key = { historyRevision, experiment: fingerprint(options, history) };
  const keeping = { ...control, onRun: (run: Run) => saveRun(db, key, run) };
  const evaluation = await onBestBackend(project.host, experiment, control, async (backend) => {
    const request = { experiment: { ...experiment, backend }, history, finished: readRuns<Run>(db, key) };
    return { ...(await compute(project.host, backend, 'evaluate', request, keeping)), experiment };
  });
  saveSetting(db, forAccuracy ? 'evaluation' : 'experiment', evaluation);
  return evaluation;
}
