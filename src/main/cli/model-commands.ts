import { Option } from 'commander';
import type { Input } from '../../shared/api';
import { BACKEND_CHOICES, BACKEND_NAMES, type BackendName } from '../../shared/backends';
import { chunks } from '../../shared/collections';
import { comparisonTable, TABLE_FORMATS, type TableFormat } from '../../shared/comparison';
import { UserError } from '../../shared/errors';
import { PROTOCOLS } from '../../shared/evaluation';
import { MODEL_NAMES, type ModelName, titleOf } from '../../shared/models';
import { loginAsWritten } from '../../shared/records';
import type { Suggestion } from '../../shared/suggestions';
import { counted, percent } from '../../shared/wording';
import { wholeNumber } from './arguments';
import type { Commands, Session } from './session';

const IDS_PER_CALL = 1024;

async function train({ app, follow, print }: Session, options: Input<'startTraining'>): Promise<void> {
  const summary = await follow('training', await app.call('startTraining', options));
  print(summary, () => {
    const how = summary.backend === 'none' ? '' : ` (${counted(summary.epochs, 'epoch')} on ${summary.backend})`;
    return `Trained ${titleOf(summary.model)} on ${counted(summary.examples, 'fixed bug')} in ${summary.seconds.toFixed(1)} s${how}.`;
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

async function evaluate(
  { app, follow, print }: Session,
  {
    model,
    format,
    ...options
  }: Omit<Input<'startEvaluation'>, 'models'> & { model?: ModelName[]; format: TableFormat },
): Promise<void> {
  const evaluation = await follow('evaluation', await app.call('startEvaluation', { ...options, models: model }));
  print(evaluation, () => comparisonTable(evaluation, format));
}

async function use({ app, print }: Session, model: ModelName): Promise<void> {
  await app.call('chooseModel', { model });
  print({ model }, () => `${titleOf(model)} is the model in use.`);
}

interface SuggestFlags {
  file?: string;
  model?: ModelName;
  top?: number;
  explain?: boolean;
  backend?: BackendName;
}

async function suggest(
  session: Session,
  ids: string[],
  { file, model, top, explain, backend }: SuggestFlags,
): Promise<void> {
  const { app } = session;
  if (backend) await app.call('rankOn', { backend });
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
    .addOption(new Option('--protocol <name>', 'how to measure (default: replay)').choices(Object.keys(PROTOCOLS)))
    .addOption(new Option('--format <name>', 'how to lay out the table').choices(TABLE_FORMATS).default('text'))
    .option('--newest <n>', 'go back only as far as this many fixed bugs', wholeNumber)
    .option('--verified-only', 'use only VERIFIED bugs')
    .option('--resolver-as-fixer', 'take whoever last resolved a bug for its fixer')
    .option('--with-comments', 'add later comments to each report, which leaks the answer');
  for (const command of [training, evaluating]) {
    command
      .addOption(new Option('--backend <name>', 'where a neural network is computed').choices(BACKEND_CHOICES))
      .option('--seed <n>', 'the random seed', wholeNumber)
      .option('--epochs <n>', 'train for exactly this many epochs', wholeNumber)
      .option('--patience <n>', 'stop after this many epochs without a gain', wholeNumber)
      .option('--width <n>', "the width of word vectors and layers, instead of the paper's", wholeNumber)
      .option('--batch <n>', 'the largest batch', wholeNumber)
      .option('--layers <n>', 'layers of propagation, in a graph model', wholeNumber)
      .option('--sampling <n>', "CBT-MF's extra positives for each fix", wholeNumber)
      .option('--clusters <n>', 'topics, in CBT-MF and CBCF', wholeNumber)
      .option('--word-vectors <file>', 'start from a word2vec file')
      .option('--encoder <source>', "BERT's encoder: a hub name or a folder")
      .option('--download', 'allow the encoder to be downloaded');
  }
  commands.add('use <model>', 'make a trained model the one that ranks by default', use);
  commands
    .add('suggest [ids...]', 'rank developers for bugs; by default, for the untriaged queue', suggest)
    .addOption(modelOption('the model to rank with'))
    .addOption(new Option('--backend <name>', 'where a neural network ranks (default: wasm)').choices(BACKEND_NAMES))
    .option('--file <export>', "rank an export's bugs without storing them")
    .option('--top <k>', 'how many developers to list (default: 5)', wholeNumber)
    .option('--explain', "add each word's share in each developer's score");
}
