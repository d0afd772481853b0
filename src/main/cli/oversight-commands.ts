import { Argument, Option } from 'commander';
import { UserError } from '../../shared/errors';
import { CLEAN_UPS, type CleanUpKind, REPORT_FORMATS, type ReportFormat } from '../../shared/overview';
import { counted } from '../../shared/wording';
import { writeOutput } from './output-file';
import type { Commands, Session } from './session';

const FORMAT_BY_ENDING: Record<string, ReportFormat> = { html: 'html', htm: 'html', md: 'markdown', json: 'json' };

async function report(
  { app, print }: Session,
  { format, output, json }: { format?: ReportFormat; output?: string; json?: true },
): Promise<void> {
  const chosen =
    format ?? (output ? (FORMAT_BY_ENDING[output.split('.').pop() ?? ''] ?? 'html') : json ? 'json' : 'markdown');
  const { text } = await app.call('report', { format: chosen });
  if (output) writeOutput(output, text);
  if (output) print({ path: output }, () => `Wrote ${output}.`);
  else print(chosen === 'json' ? JSON.parse(text) : { text }, () => text.trimEnd());
}

async function cleanUp(
  { app, print }: Session,
  kind: CleanUpKind | undefined,
  { accept, except = [] }: { accept?: true; except?: string[] },
): Promise<void> {
  if (accept && !kind) throw new UserError('Name the batch to accept, once you have read it.');
  const batches = await app.call('cleanUps', {});
  const items = batches.find((batch) => batch.kind === kind)?.items.filter(({ id }) => !except.includes(id));
  if (!items) {
    for (const { kind, total } of batches)
      print({ kind, total }, () => `${kind}\t${CLEAN_UPS[kind]}: ${counted(total, 'bug')}`);
    return;
  }
  if (accept && items.length > 0) await app.call('decide', { decisions: items });
  for (const item of items) print(item, () => [item.id, item.summary, item.action, item.evidence].join('\t'));
}

export function addOversightCommands(commands: Commands): void {
  commands
    .add('report', 'write the overview, fit to mail', report)
    .addOption(
      new Option('--format <name>', "by default the output's ending, or else markdown").choices(REPORT_FORMATS),
    )
    .option('--output <file>', 'write here, not to standard output');
  commands
    .add('cleanup', 'list the batches of backlog to review, or the bugs in one', cleanUp)
    .addArgument(new Argument('[batch]').choices(Object.keys(CLEAN_UPS)))
    .option('--accept', 'record the batch as one step')
    .option('--except <ids...>', 'leave these bugs out');
}
