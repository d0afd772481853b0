import { Option } from 'commander';
import type { Decision } from '../../shared/decisions';
import { areRivals, DECISION_KINDS } from '../../shared/decisions';
import { UserError } from '../../shared/errors';
import type { StepResult } from '../../shared/views';
import { collect, day } from './arguments';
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
  severity?: string;
  label?: string[];
  unlabel?: string[];
  note?: string;
  accept?: true;
  unassign?: true;
  reopen?: true;
  uncc?: string;
}

function decisionsIn(flags: DecideFlags): Decision[] {
  const given: (Decision | '' | 0 | false | undefined)[] = [
    flags.assign && { kind: 'assign', login: flags.assign },
    flags.keep && { kind: 'keep' },
    flags.accept && { kind: 'accept' },
    flags.unassigned && { kind: 'unassigned' },
    flags.ask && { kind: 'ask', login: flags.ask },
    flags.needinfo && { kind: 'needinfo', text: flags.needinfo },
    flags.duplicate && { kind: 'duplicate', of: flags.duplicate },
    flags.close && { kind: 'close', resolution: flags.close.toUpperCase(), text: flags.comment },
    flags.snooze && { kind: 'snooze', until: flags.snooze === true ? null : flags.snooze },
    flags.unassign && { kind: 'unassign' },
    flags.reopen && { kind: 'reopen' },
    flags.cc && { kind: 'cc', login: flags.cc },
    flags.uncc && { kind: 'uncc', login: flags.uncc },
    flags.component && { kind: 'move', product: flags.product ?? '', component: flags.component },
    flags.priority && { kind: 'priority', value: flags.priority },
    flags.severity && { kind: 'severity', value: flags.severity },
    flags.milestone && { kind: 'milestone', value: flags.milestone },
    (flags.label || flags.unlabel) && { kind: 'labels', add: flags.label ?? [], remove: flags.unlabel ?? [] },
    !flags.close && flags.comment && { kind: 'comment', text: flags.comment },
    flags.note && { kind: 'note', text: flags.note },
  ];
  const decisions = given.flatMap((decision) => decision || []);
  if (decisions.length === 0) throw new UserError('Say what was decided, such as --assign LOGIN.');
  for (const [n, decision] of decisions.entries()) {
    const rival = decisions.slice(n + 1).find((other) => areRivals(decision, other));
    if (rival)
      throw new UserError(`A bug has one outcome, so --${decision.kind} and --${rival.kind} do not go together.`);
  }
  return decisions;
}

const quoted = (word: string): string => (/^[\w@.+:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The options of `decide` that make a reversal. */
function flagsFor(decision: Decision): string[] {
  if (decision.kind === 'move')
    return [...(decision.product ? ['--product', decision.product] : []), '--component', decision.component];
  if (decision.kind === 'labels')
    return [
      ...decision.add.flatMap((label) => ['--label', label]),
      ...decision.remove.flatMap((label) => ['--unlabel', label]),
    ];
  const { kind, ...values } = decision;
  return [`--${kind}`, ...Object.values(values).map(String)];
}

function printStep({ print }: Session, step: StepResult, headline = step.label): void {
  print(step, () =>
    [
      headline,
      ...step.notices,
      ...step.alreadySent.map(({ bug, notice, reverse }) =>
        reverse
          ? `${notice} To reverse it: whofix decide ${[bug, ...flagsFor(reverse)].map(quoted).join(' ')}`
          : notice,
      ),
    ].join('\n'),
  );
}

async function decide(session: Session, ids: string[], flags: DecideFlags): Promise<void> {
  const decisions = ids.flatMap((id) => decisionsIn(flags).map((decision) => ({ id, decision })));
  printStep(session, await session.app.call('decide', { decisions }));
}

async function withdraw(session: Session, id: string, { kind }: { kind?: Decision['kind'] }): Promise<void> {
  printStep(session, await session.app.call('withdraw', { id, kind }));
}

function turning(direction: 'undo' | 'redo', done: string): (session: Session) => Promise<void> {
  return async (session) => {
    const step = await session.app.call(direction, {});
    printStep(session, step, `${done}: ${step.label}`);
  };
}

export function addDecisionCommands(commands: Commands): void {
  commands
    .add('decide <ids...>', 'record a decision, as one step', decide)
    .option('--assign <login>', 'assign to this person')
    .option('--keep', 'keep the owner')
    .option('--accept', 'accept it for its default assignee')
    .option('--unassigned', 'park it, with nobody')
    .option('--ask <login>', 'ask this person to look')
    .option('--needinfo <text>', 'ask the reporter this')
    .option('--duplicate <id>', 'close as a duplicate of this bug')
    .option('--close <resolution>', 'close, such as WONTFIX')
    .option('--comment <text>', 'post this comment')
    .option('--snooze [day]', 'put off until YYYY-MM-DD, or until new activity', day)
    .option('--cc <login>', 'add this person to the CC list')
    .option('--component <name>', 'move to this component')
    .option('--product <name>', "that component's product")
    .option('--priority <value>', 'set the priority')
    .option('--milestone <value>', 'set the milestone')
    .option('--severity <value>', 'set the severity')
    .option('--label <name>', 'add a label; repeatable', collect)
    .option('--unlabel <name>', 'remove a label; repeatable', collect)
    .option('--note <text>', 'a private note, which is never sent or exported')
    .option('--unassign', 'take it from its owner')
    .option('--reopen', 'reopen it')
    .option('--uncc <login>', 'take this person off the CC list');
  commands
    .add('withdraw <id>', "take back a bug's decisions", withdraw)
    .addOption(new Option('--kind <kind>', 'only those of this kind').choices(DECISION_KINDS));
  commands.add('undo', 'undo the last step', turning('undo', 'Undid'));
  commands.add('redo', 'redo the last step undone', turning('redo', 'Redid'));
}
