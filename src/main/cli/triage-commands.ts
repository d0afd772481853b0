import { writeFileSync } from 'node:fs';
import { Option } from 'commander';
import type { Decision } from '../../shared/decisions';
import { UserError } from '../../shared/errors';
import { QUEUE_VIEWS, type QueueView } from '../../shared/queue';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/views';
import { counted, placeName } from '../../shared/wording';
import { day } from './arguments';
import type { Commands, Session } from './session';

interface DecideFlags {
  assign?: string;
  keep?: true;
  unassigned?: true;
  ask?: string;
  needinfo?: string;
  duplicate?: string;
  close?: string;
  comment?: string;
  snooze?: number | true;
  cc?: string;
  component?: string;
  product?: string;
  priority?: string;
  milestone?: string;
}

function decisionsIn(flags: DecideFlags): Decision[] {
  const given = (decisions: (Decision | '' | 0 | undefined)[]): Decision[] =>
    decisions.flatMap((decision) => decision || []);
  const outcomes = given([
    flags.assign && { kind: 'assign', login: flags.assign },
    flags.keep && { kind: 'keep' },
    flags.unassigned && { kind: 'unassigned' },
    flags.ask && { kind: 'ask', login: flags.ask },
    flags.needinfo && { kind: 'needinfo', text: flags.needinfo },
    flags.duplicate && { kind: 'duplicate', of: flags.duplicate },
    flags.close && { kind: 'close', resolution: flags.close.toUpperCase(), text: flags.comment },
    flags.snooze && { kind: 'snooze', until: flags.snooze === true ? null : flags.snooze },
  ]);
  const edits = given([
    flags.cc && { kind: 'cc', login: flags.cc },
    flags.component && { kind: 'move', product: flags.product ?? '', component: flags.component },
    flags.priority && { kind: 'priority', value: flags.priority },
    flags.milestone && { kind: 'milestone', value: flags.milestone },
  ]);
  if (outcomes.length > 1)
    throw new UserError(
      `A bug has one outcome, so --${outcomes[0].kind} and --${outcomes[1].kind} do not go together.`,
    );
  if (outcomes.length + edits.length === 0) throw new UserError('Say what was decided, such as --assign LOGIN.');
  if (flags.comment && !flags.close) throw new UserError('--comment goes with --close.');
  return [...outcomes, ...edits];
}

async function decide({ app, print }: Session, ids: string[], flags: DecideFlags): Promise<void> {
  const decisions = ids.flatMap((id) => decisionsIn(flags).map((decision) => ({ id, decision })));
  const step = await app.call('decide', { decisions });
  print(step, () => step.label);
}

function turning(direction: 'undo' | 'redo', done: string): (session: Session) => Promise<void> {
  return async ({ app, print }) => {
    const step = await app.call(direction, {});
    print(step, () => `${done}: ${step.label}`);
  };
}

async function queue({ app, print }: Session, { view, search }: { view: QueueView; search?: string }): Promise<void> {
  const { ids } = await app.call('queue', { view, search });
  for (const row of await app.call('rows', { ids }))
    print(row, () => [row.id, placeName(row), row.summary, ...row.decisions].join('\t'));
}

async function merge({ app, print }: Session, path: string): Promise<void> {
  const { taken } = await app.call('mergeProject', { path });
  const conflicts = await app.call('mergeConflicts', {});
  print({ taken, conflicts }, () =>
    [
      `Took ${counted(taken, 'change')}.`,
      ...conflicts.map(
        ({ about, ours, theirs, theirAuthor }) =>
          `Conflict on ${about}: yours "${ours}", ${theirAuthor}'s "${theirs}".`,
      ),
    ].join('\n'),
  );
}

interface ExportFlags {
  format?: ExportFormat;
  all?: true;
  includeRestricted?: true;
  output?: string;
  json?: true;
}

async function exportDecisions(
  { app, print }: Session,
  { format, all, includeRestricted, output, json }: ExportFlags,
): Promise<void> {
  const chosen = format ?? (json && !output ? 'json' : 'csv');
  const { text, decisions, withheld } = await app.call('exportDecisions', {
    format: chosen,
    scope: all ? 'all' : 'meeting',
    includeRestricted,
  });
  if (withheld > 0)
    process.stderr.write(
      `Left out ${counted(withheld, 'decision')} on restricted bugs; --include-restricted adds them.\n`,
    );
  if (output?.endsWith('.whofix')) throw new UserError('That would write over a project; choose another --output.');
  if (output) writeFileSync(output, text);
  if (output) print({ decisions, withheld }, () => `Wrote ${counted(decisions, 'decision')} to ${output}.`);
  else print(chosen === 'json' ? JSON.parse(text) : { text }, () => text.trimEnd());
}

export function addTriageCommands(commands: Commands): void {
  commands
    .add('queue', 'list the bugs in a view', queue)
    .addOption(new Option('--view <name>', 'which bugs').choices(Object.keys(QUEUE_VIEWS)).default('meeting'))
    .option('--search <text>', 'only bugs with these words');
  commands
    .add('decide <ids...>', 'record a decision, as one step', decide)
    .option('--assign <login>', 'assign to this person')
    .option('--keep', 'keep the owner')
    .option('--unassigned', 'leave unassigned on purpose')
    .option('--ask <login>', 'ask this person to look')
    .option('--needinfo <text>', 'ask the reporter this')
    .option('--duplicate <id>', 'close as a duplicate of this bug')
    .option('--close <resolution>', 'close, such as WONTFIX')
    .option('--comment <text>', 'the comment to close with')
    .option('--snooze [day]', 'put off until YYYY-MM-DD, or until new activity', day)
    .option('--cc <login>', 'add this person to the CC list')
    .option('--component <name>', 'move to this component')
    .option('--product <name>', "that component's product")
    .option('--priority <value>', 'set the priority')
    .option('--milestone <value>', 'set the milestone');
  commands.add('undo', 'undo the last step', turning('undo', 'Undid'));
  commands.add('redo', 'redo the last step undone', turning('redo', 'Redid'));
  commands.add('merge <file>', "take the decisions, leave and rules from a colleague's copy", merge);
  commands.add('finish', 'end this meeting; undecided bugs move to the backlog', async ({ app, print }) => {
    await app.call('finishMeeting', {});
    print({}, () => 'The meeting is finished.');
  });
  commands
    .add('export', "write this meeting's decisions", exportDecisions)
    .addOption(new Option('--format <name>', 'csv by default').choices(EXPORT_FORMATS))
    .option('--all', 'every decision, not only this meeting’s')
    .option('--include-restricted', 'include restricted bugs')
    .option('--output <file>', 'write here, not to standard output');
}
