import { UserError } from '../../shared/errors';
import type { ImportSummary } from '../../shared/imports';
import { importHeadline } from '../../shared/imports';
import { collect } from './arguments';
import type { Commands, Session } from './session';
import { addTermsCommand } from './terms-command';

export const apiKey = (): string | undefined => process.env.WHOFIX_API_KEY || undefined;

/** The account that the key belongs to, which Jira Cloud asks for. */
export const email = (): string | undefined => process.env.WHOFIX_EMAIL || undefined;

function printSummary({ print }: Session, summary: ImportSummary): void {
  print(summary, () => [`${importHeadline(summary)}.`, ...summary.warnings].join('\n'));
}

async function importPaths(session: Session, paths: string[]): Promise<void> {
  printSummary(
    session,
    await session.follow('import', await session.app.call('startImport', { paths, into: session.projectPath })),
  );
}

async function sync(
  session: Session,
  url: string | undefined,
  { product, years }: { product?: string[]; years?: string },
): Promise<void> {
  if ((product || years) && !url) throw new UserError("--product and --years go with the tracker's address.");
  if (years && years !== 'all' && !(Number(years) > 0)) throw new UserError('--years takes a number, or "all".');
  const source = url
    ? { url, products: product, years: years === undefined ? undefined : Number(years) || null }
    : undefined;
  printSummary(
    session,
    await session.follow(
      'import',
      await session.app.call('startSync', { source, apiKey: apiKey(), email: email(), into: session.projectPath }),
    ),
  );
}

export function addTrackerCommands(commands: Commands): void {
  commands.add('import <paths...>', 'add exports to the project, creating it if need be', importPaths, {
    opensProject: false,
  });
  commands
    .add(
      'sync [address]',
      'fetch what changed from Bugzilla, Jira or GitHub; a key is read from WHOFIX_API_KEY',
      sync,
      {
        opensProject: false,
      },
    )
    .option('--product <name>', 'only this product or Jira project; repeatable', collect)
    .option('--years <count>', 'only bugs changed in so many years, or "all"');
  addTermsCommand(commands);
}
