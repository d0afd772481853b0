import { Option } from 'commander';
import type { Input } from '../../shared/api';
import { chunks } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { BACKEND_CHOICES, MODEL_NAMES, MODEL_TITLES, type ModelName } from '../../shared/ranking';
import type { Suggestion } from '../../shared/views';
import { counted, percent } from '../../shared/wording';
import { type Commands, type Session, wholeNumber } from './session';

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

function printSuggestion({ print }: Session, { id, candidates, explanations }: Suggestion): void {
  const explained = candidates.map((candidate, n) => ({
    ...candidate,
    tokens: explanations?.[n].tokens,
    parts: explanations?.[n].parts,
  }));
  print({ id, candidates: explained }, () => {
    const lines = explained.map(({ login, name, probability, parts }) => {
      const why = parts?.map(({ label, weight }) => `${label} ${weight.toFixed(2)}`).join(', ');
      return `  ${percent(probability).padStart(4)}  ${name === login ? login : `${name} (${login})`}${why ? `: ${why}` : ''}`;
    });
    return [
      id,
      ...(lines.length > 0 ? lines : ['  No one to suggest: the project has no fixed bugs to learn from.']),
    ].join('\n');
  });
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
  const wanted = ids.length > 0 ? ids : (await app.call('queue', { view: 'untriaged' })).rows.map(({ id }) => id);
  for (const batch of chunks(wanted, IDS_PER_CALL)) {
    for (const suggestion of await app.call('suggest', { ids: batch, ...options }))
      printSuggestion(session, suggestion);
  }
}

export function addModelCommands(commands: Commands): void {
  const modelOption = (help: string): Option => new Option('--model <name>', help).choices(MODEL_NAMES);
  commands
    .add('train', 'train a model and store it in the project', train)
    .addOption(modelOption('the model to train'))
    .addOption(new Option('--backend <name>', 'where tensors are computed').choices(BACKEND_CHOICES))
    .option('--epochs <n>', 'run exactly this many epochs', wholeNumber)
    .option('--seed <n>', 'the random seed', wholeNumber);
  commands
    .add('suggest [ids...]', 'rank developers for bugs; by default, for the untriaged queue', suggest)
    .addOption(modelOption('the model to rank with'))
    .option('--file <export>', "rank an export's bugs without storing them")
    .option('--top <k>', 'how many developers to list (default: 5)', wholeNumber)
    .option('--explain', "add each word's share in each developer's score");
}
