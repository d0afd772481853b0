import { Option } from 'commander';
import type { Input } from '../../shared/api';
import { chunks } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import type { Accuracy, ModelEvaluation } from '../../shared/evaluation';
import { BACKEND_CHOICES, MODEL_NAMES, MODEL_TITLES, type ModelName } from '../../shared/ranking';
import { loginAsWritten } from '../../shared/records';
import type { Suggestion } from '../../shared/views';
import { counted, percent } from '../../shared/wording';
import { wholeNumber } from './arguments';
import type { Commands, Session } from './session';

const IDS_PER_CALL = 1024;

async function train(
  { app, follow, print }: Session,
  { model, epochs, backend, seed }: Input<'startTraining'>,
): Promise<void> {
  const summary = await follow('training', await app.call('startTraining', { model, epochs, backend, seed }));
  print(summary, () => {
    const how = summary.backend === 'none' ? '' : ` (${counted(summary.epochs, 'epoch')} on ${summary.backend})`;
    return `Trained ${MODEL_TITLES[summary.model]} on ${counted(summary.examples, 'fixed bug')} in ${summary.seconds.toFixed(1)} s${how}.`;
  });
}

function printSuggestion({ print }: Session, { id, candidates, isConfident, notes }: Suggestion): void {
  const listed = candidates.map(({ login, name, probability, explanation }) => {
    const { tokens, parts, similarFixes } = explanation ?? {};
    return { login: loginAsWritten(login), name, probability, tokens, parts, similarFixes };
  });
  print({ id, candidates: listed, confident: isConfident, notes }, () => {
    const lines = listed.map(({ login, name, probability, parts }) => {
      const why = parts?.map(({ label, weight }) => `${label} ${weight.toFixed(2)}`).join(', ');
      return `${percent(probability).padStart(4)}  ${name === login ? login : `${name} (${login})`}${why ? `: ${why}` : ''}`;
    });
    const heading = isConfident === false ? `${id} (no confident suggestion)` : id;
    return [
      heading,
      ...(lines.length > 0 ? lines : ['No one to suggest; import bugs that were fixed.']),
      ...notes,
    ].join('\n  ');
  });
}

function describeEvaluation(models: ModelEvaluation[]): string {
  const cells = (values: string[]): string => values.map((value) => value.padStart(8)).join('');
  const table = (title: string, pick: (evaluation: ModelEvaluation) => Accuracy): string[] => [
    `${title} (${pick(models[0]).bugs})`.padEnd(26) + cells(['Top-1', 'Top-2', 'Top-3', 'Top-4', 'Top-5', 'MRR']),
    ...models.map((evaluation) => {
      const { top, meanReciprocalRank } = pick(evaluation);
      return (
        `  ${evaluation.model}`.padEnd(26) +
        cells([...top.map((share) => percent(share, 1)), meanReciprocalRank.toFixed(3)])
      );
    }),
  ];
  const errors = models.map(({ model, calibrationError }) => `${model} ${(100 * calibrationError).toFixed(1)}`);
  return [
    ...table('Handed-over bugs', ({ handedOver }) => handedOver),
    ...table('All fixed bugs', ({ all }) => all),
    `Calibration error, in points: ${errors.join(', ')}`,
  ].join('\n');
}

async function evaluate(
  { app, follow, print }: Session,
  { model, ...options }: Omit<Input<'startEvaluation'>, 'models'> & { model?: ModelName[] },
): Promise<void> {
  const evaluation = await follow('evaluation', await app.call('startEvaluation', { ...options, models: model }));
  print(evaluation, () => describeEvaluation(evaluation.models));
}

interface SuggestFlags {
  file?: string;
  model?: ModelName;
  top?: number;
  explain?: boolean;
}

async function suggest(session: Session, ids: string[], { file, model, top, explain }: SuggestFlags): Promise<void> {
  const { app } = session;
  const options = { model, top, explain };
  if (file !== undefined) {
    if (ids.length > 0) throw new UserError('Give either bug ids or --file, not both.');
    for (const suggestion of await app.call('suggestForFile', { path: file, ...options }))
      printSuggestion(session, suggestion);
    return;
  }
  const wanted = ids.length > 0 ? ids : (await app.call('queue', { view: 'untriaged' })).ids;
  for (const batch of chunks(wanted, IDS_PER_CALL)) {
    for (const suggestion of await app.call('suggest', { ids: batch, ...options }))
      printSuggestion(session, suggestion);
  }
}

export function addModelCommands(commands: Commands): void {
  const modelOption = (help: string): Option => new Option('--model <name>', help).choices(MODEL_NAMES);
  const training = commands
    .add('train', 'train a model and store it in the project', train)
    .addOption(modelOption('the model to train (default: fusion)'));
  const evaluating = commands
    .add('evaluate', "measure accuracy by replaying the project's own history", evaluate)
    .addOption(new Option('--model <names...>', 'the models to compare (default: fusion recent)').choices(MODEL_NAMES))
    .addOption(new Option('--protocol <name>', 'how to measure').choices(['replay']));
  for (const command of [training, evaluating]) {
    command
      .addOption(new Option('--backend <name>', 'where a neural network is computed').choices(BACKEND_CHOICES))
      .option('--epochs <n>', 'train a neural network for exactly this many epochs', wholeNumber)
      .option('--seed <n>', 'the random seed', wholeNumber);
  }
  commands
    .add('suggest [ids...]', 'rank developers for bugs; by default, for the untriaged queue', suggest)
    .addOption(modelOption('the model to rank with'))
    .option('--file <export>', "rank an export's bugs without storing them")
    .option('--top <k>', 'how many developers to list (default: 5)', wholeNumber)
    .option('--explain', "add each word's share in each developer's score");
}
