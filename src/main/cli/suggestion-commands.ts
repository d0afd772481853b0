import { decisionsOf, describeStep } from '../../shared/steps';
import { percent, placeName } from '../../shared/wording';
import { wholeNumber } from './arguments';
import type { Commands, Session } from './session';
import { addSuggestCommand, stepAsWritten } from './suggest-command';

async function similar({ app, print }: Session, id: string, { top }: { top?: number }): Promise<void> {
  const related = await app.call('related', { id, top });
  print({ id, ...related }, () => {
    const lines = related.similar.map(
      (bug) =>
        `${percent(bug.similarity).padStart(4)}  ${bug.id}  ${bug.summary}${bug.isLikelyDuplicate ? ' (likely duplicate)' : ''}`,
    );
    return (
      [...lines, ...(related.component ? [`It may belong in ${placeName(related.component)}.`] : [])].join('\n') ||
      'No bug is like it.'
    );
  });
}

async function plan(
  { app, print }: Session,
  ids: string[],
  { accept, includeUnsure, steps }: { accept?: true; includeUnsure?: true; steps?: true },
): Promise<void> {
  const planned = await app.call('plan', {
    ids: ids.length > 0 ? ids : (await app.call('queue', { view: 'meeting' })).ids,
    includeUnsure,
    steps,
  });
  const decisions = planned.flatMap(({ id, step }) =>
    step ? decisionsOf(step).map((decision) => ({ id, decision })) : [],
  );
  if (accept && decisions.length > 0) await app.call('decide', { decisions });
  for (const { id, login, reason, step } of planned) {
    const text = step ? (steps ? describeStep(step) : login) : `(${reason})`;
    print({ id, login, reason, step: step && stepAsWritten(step) }, () => `${id}\t${text}`);
  }
}

export function addSuggestionCommands(commands: Commands): void {
  addSuggestCommand(commands);
  commands
    .add('similar <id>', 'list similar bugs and likely duplicates', similar)
    .option('--top <k>', 'how many (default: 5)', wholeNumber);
  commands
    .add('plan [ids...]', "propose assignments within capacity; by default, for this meeting's bugs", plan)
    .option('--steps', 'propose every kind of step that is sure or likely, and not only sure assignments')
    .option('--include-unsure', 'also plan the bugs with no confident suggestion')
    .option('--accept', 'record the plan as one step');
}
