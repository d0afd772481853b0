import { Option } from 'commander';
import type { Input } from '../../shared/api';
import { PLACE_REASONS } from '../../shared/lifecycle';
import { QUEUE_ORDERS, QUEUE_VIEWS, type QueueQuery } from '../../shared/queue';
import { loginAsWritten } from '../../shared/records';
import { describeStep, GRADES, STEP_KINDS } from '../../shared/steps';
import { DAY, isoTime } from '../../shared/time';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/views';
import { counted, placeName } from '../../shared/wording';
import { wholeNumber } from './arguments';
import { writeOutput } from './output-file';
import type { Commands, Session } from './session';

/** By option, the filter that it sets, and any fixed choices. */
const LIST_FILTERS = {
  product: ['products'],
  component: ['components'],
  severity: ['severities'],
  priority: ['priorities'],
  milestone: ['milestones'],
  type: ['types'],
  label: ['labels'],
  reporter: ['reporters'],
  holder: ['holders'],
  reason: ['reasons', PLACE_REASONS],
  step: ['steps', STEP_KINDS],
  grade: ['grades', GRADES],
} satisfies Record<string, [keyof QueueQuery, object?]>;

type QueueFlags = Pick<Input<'queue'>, 'view' | 'order' | 'search' | 'suits' | 'limit'> & {
  maxAge?: number;
  severe?: true;
} & Partial<Record<keyof typeof LIST_FILTERS, string[]>>;

async function queue(
  { app, print }: Session,
  { view, order, search, suits, limit, maxAge, severe, ...flags }: QueueFlags,
): Promise<void> {
  const lists = Object.entries(LIST_FILTERS).map(([flag, [name]]) => [name, flags[flag as keyof typeof LIST_FILTERS]]);
  const { ids } = await app.call('queue', {
    view,
    order,
    search,
    suits,
    limit,
    maxAgeDays: maxAge,
    isSevere: severe,
    ...Object.fromEntries(lists),
  });
  for (const row of await app.call('rows', { ids })) {
    const { id, summary, createdAt, since, waitingSince, holder, reason, decisions, next } = row;
    const ageDays = createdAt && Math.floor((Date.now() - createdAt) / DAY);
    const times = { ageDays, since: isoTime(since), waitingSince: isoTime(waitingSince) };
    const waited = waitingSince !== null && `for ${counted(Math.floor((Date.now() - waitingSince) / DAY), 'day')}`;
    const remarks = [
      reason !== 'new' && PLACE_REASONS[reason],
      ...decisions,
      view === 'waiting' && waited,
      row.isDisputed && 'Disputed',
      row.place === 'triage' && next && `Next: ${describeStep(next)}`,
    ];
    print({ ...row, ...times, holder: holder && loginAsWritten(holder) }, () =>
      [id, placeName(row), summary, ...remarks.filter(Boolean)].join('\t'),
    );
  }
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
  if (output) writeOutput(output, text);
  if (output) print({ decisions, withheld }, () => `Wrote ${counted(decisions, 'decision')} to ${output}.`);
  else print(chosen === 'json' ? JSON.parse(text) : { text }, () => text.trimEnd());
}

export function addTriageCommands(commands: Commands): void {
  const listing = commands
    .add('queue', 'list the bugs in a view', queue)
    .addOption(new Option('--view <name>', 'which bugs').choices(Object.keys(QUEUE_VIEWS)).default('meeting'))
    .addOption(new Option('--order <name>', 'newest first by default').choices(Object.keys(QUEUE_ORDERS)))
    .option('--limit <n>', 'at most this many', wholeNumber)
    .option('--search <text>', 'only bugs with these words')
    .option('--severe', 'only severe bugs')
    .option('--max-age <days>', 'only bugs filed this recently', wholeNumber)
    .option('--suits <login>', 'only bugs for which this person is among the first five');
  for (const [flag, [, choices]] of Object.entries(LIST_FILTERS)) {
    const option = new Option(`--${flag} <values...>`, `only bugs with any such ${flag}`);
    listing.addOption(choices ? option.choices(Object.keys(choices)) : option);
  }
  commands.add('merge <file>', "take the decisions, leave and rules from a colleague's copy", merge);
  commands.add('finish', 'end this meeting; undecided bugs move to the backlog', async ({ app, print }) => {
    const recap = await app.call('finishMeeting', {});
    print(
      recap,
      () =>
        `The meeting is finished: ${counted(recap.bugs, 'bug')} decided, ${recap.undecided} left for the backlog, ${counted(recap.unsent, 'decision')} not in the tracker yet.`,
    );
  });
  commands
    .add('export', "write this meeting's decisions", exportDecisions)
    .addOption(new Option('--format <name>', 'csv by default').choices(EXPORT_FORMATS))
    .option('--all', 'every decision, not only this meeting’s')
    .option('--include-restricted', 'include restricted bugs')
    .option('--output <file>', 'write here, not to standard output');
}
