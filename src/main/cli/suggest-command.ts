import { Option } from 'commander';
import { BACKEND_NAMES, type BackendName } from '../../shared/backends';
import { chunks } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import { MODEL_NAMES, type ModelName } from '../../shared/models';
import { QUESTIONS } from '../../shared/questions';
import { loginAsWritten } from '../../shared/records';
import { describeStep, GRADES, type GradedStep } from '../../shared/steps';
import type { Suggestion } from '../../shared/suggestions';
import { percent, placeName } from '../../shared/wording';
import { wholeNumber } from './arguments';
import type { Commands, Session } from './session';

const IDS_PER_CALL = 1024;
/** In the text, an answer less likely than this is left out. */
const WORTH_PRINTING = 0.1;

export const stepAsWritten = <Step extends GradedStep>(step: Step): Step =>
  'login' in step && step.login ? { ...step, login: loginAsWritten(step.login) } : step;

function describe(suggestion: Suggestion): string {
  const { id, next, candidates, fate, duplicates, components, labels, priorities, lacks, involved, notes } = suggestion;
  const people = candidates.flatMap(({ login, name, probability, explanation, reasons }) => {
    const parts = explanation?.parts.map(({ label, weight }) => `${label} ${weight.toFixed(2)}`).join(', ');
    const who = name === login ? login : `${name} (${loginAsWritten(login)})`;
    return [
      `${percent(probability).padStart(4)}  ${who}${parts ? `: ${parts}` : ''}`,
      ...reasons.map(({ text }) => `        ${text}`),
    ];
  });
  const line = (heading: string, items: string[]): string[] =>
    items.length > 0 ? [`${heading}: ${items.join(', ')}`] : [];
  const likely = <Item extends { probability: number }>(items: Item[], nameOf: (item: Item) => string): string[] =>
    items
      .filter(({ probability }) => probability >= WORTH_PRINTING)
      .map((item) => `${nameOf(item)} (${percent(item.probability)})`);
  return [
    `${id}: ${describeStep(next)} (${GRADES[next.grade].toLowerCase()})`,
    ...(next.kind === 'assign' ? [] : next.reasons.map(({ text }) => text)),
    ...(people.length > 0 ? people : ['No one to suggest; import bugs that were fixed.']),
    ...line(
      'Already involved',
      involved.map(({ name, how }) => `${name} (${how})`),
    ),
    ...line(
      'May repeat',
      likely(duplicates, (bug) => bug.id),
    ),
    ...line('May belong in', likely(components, placeName)),
    ...line(
      'Labels',
      likely(labels, ({ name }) => name),
    ),
    ...line(
      'Priority',
      likely(priorities, ({ value }) => value),
    ),
    ...line(
      'Lacks',
      likely(lacks, ({ title }) => title),
    ),
    `Fixed in 180 days: ${percent(fate.fixed)}, and by the reporter ${percent(fate.byReporter)}`,
    ...notes,
  ].join('\n  ');
}

function asJson({ model: _, reporter: __, isByRule: ___, isConfident, next, candidates, ...rest }: Suggestion): object {
  const listed = candidates.map(({ login, name, probability, reasons, explanation }) => {
    const { tokens, parts, similarFixes } = explanation ?? {};
    return { login: loginAsWritten(login), name, probability, reasons, tokens, parts, similarFixes };
  });
  return { ...rest, next: stepAsWritten(next), candidates: listed, confident: isConfident };
}

interface Flags {
  file?: string;
  model?: ModelName;
  top?: number;
  explain?: boolean;
  backend?: BackendName;
}

async function suggest(
  { app, print }: Session,
  ids: string[],
  { file, model, top, explain, backend }: Flags,
): Promise<void> {
  if (file !== undefined && ids.length > 0) throw new UserError('Give either bug ids or --file, not both.');
  if (backend) await app.call('rankOn', { backend });
  const options = { model, top, explain };
  let isFirst = true;
  function show(suggestion: Suggestion): void {
    const defaults = isFirst ? suggestion.defaults.map((question) => QUESTIONS[question]).join('; ') : '';
    isFirst = false;
    print(
      asJson(suggestion),
      () =>
        `${defaults && `For want of examples or training, a default answers: ${defaults}.\n`}${describe(suggestion)}`,
    );
  }
  if (file !== undefined) return (await app.call('suggestForFile', { path: file, ...options })).forEach(show);
  const wanted = ids.length > 0 ? ids : (await app.call('queue', { view: 'untriaged' })).ids;
  for (const batch of chunks(wanted, IDS_PER_CALL))
    (await app.call('suggest', { ids: batch, ...options })).forEach(show);
}

export function addSuggestCommand(commands: Commands): void {
  commands
    .add(
      'suggest [ids...]',
      'give each bug its next step, and rank developers; by default, for the untriaged queue',
      suggest,
    )
    .addOption(new Option('--model <name>', 'the model that ranks developers').choices(MODEL_NAMES))
    .addOption(new Option('--backend <name>', 'where a neural network ranks (default: wasm)').choices(BACKEND_NAMES))
    .option('--file <export>', "answer for an export's bugs without storing them")
    .option('--top <k>', 'how many developers to list (default: 5)', wholeNumber)
    .option('--explain', "add reasons, and each word's share in each developer's score");
}
