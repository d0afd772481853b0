import { Option } from 'commander';
import type { Input } from '../../shared/api';
import { BACKEND_CHOICES } from '../../shared/backends';
import { comparisonTable, TABLE_FORMATS, type TableFormat } from '../../shared/comparison';
import { experimentSchema, PROTOCOLS } from '../../shared/evaluation';
import { MODEL_NAMES, type ModelName, titleOf } from '../../shared/models';
import { QUESTIONS } from '../../shared/questions';
import { answersIn, arrivalsIn, basisOf, verdictOn } from '../../shared/verdicts';
import { counted } from '../../shared/wording';
import { wholeNumber } from './arguments';
import { addRepositoryCommand } from './repository-command';
import type { Commands, Session } from './session';

async function train({ app, follow, print }: Session, options: Input<'startTraining'>): Promise<void> {
  const summary = await follow('training', await app.call('startTraining', options));
  print(summary, () => {
    const how = summary.backend === 'none' ? '' : ` (${counted(summary.epochs, 'epoch')} on ${summary.backend})`;
    const lacking = summary.defaults?.map((question) => QUESTIONS[question]).join('; ');
    return `Trained ${titleOf(summary.model)} on ${counted(summary.examples, 'fixed bug')} in ${summary.seconds.toFixed(1)} s${how}.${lacking ? ` Too few examples, so a default answers: ${lacking}.` : ''}`;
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
  // With no options it is the Accuracy screen's measurement.
  const forAccuracy = !model && !Object.keys(options).some((name) => name in experimentSchema.shape);
  const evaluation = await follow(
    'evaluation',
    await app.call('startEvaluation', { ...options, models: model, forAccuracy }),
  );
  const target = (await app.call('status', {})).project?.preferences.targetPrecision ?? 0;
  print(evaluation, () => {
    const table = comparisonTable(evaluation, format);
    if (format !== 'text' || !arrivalsIn(evaluation)) return table;
    const answers = answersIn(evaluation).map(({ question, answer }) => `${question} ${answer}`);
    return [table, '', verdictOn(evaluation, target), '', ...answers, '', basisOf(evaluation)].join('\n');
  });
}

async function use({ app, print }: Session, model: ModelName): Promise<void> {
  await app.call('chooseModel', { model });
  print({ model }, () => `${titleOf(model)} is the model in use.`);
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
  addRepositoryCommand(commands);
}
