import { UserError } from '../../shared/errors';
import type { ImportSummary } from '../../shared/imports';
import { importHeadline } from '../../shared/imports';
import { collect } from './arguments';
import type { Commands, Session } from './session';

export const apiKey = (): string | undefined => process.env.WHOFIX_API_KEY || undefined;

function printSummary({ print }: Session, summary: ImportSummary): void {
  print(summary, () => [`${importHeadline(summary)}.`, ...summary.warnings].join('\n'));
}

async function importPaths(session: Session, paths: string[]): Promise<void> {
  printSummary(
    session,
    await session.follow('import', await session.app.call('startImport', { paths, into: session.projectPath })),
  );
}

async function sync(session: Session, url: string | undefined, { product }: { product?: string[] }): Promise<void> {
  if (product && !url) throw new UserError("--product goes with the Bugzilla's address.");
  const source = url ? { url, products: product } : undefined;
  printSummary(
    session,
    await session.follow(
      'import',
      await session.app.call('startSync', { source, apiKey: apiKey(), into: session.projectPath }),
    ),
  );
}

export function addTrackerCommands(commands: Commands): void {
  commands.add('import <paths...>', 'add exports to the project, creating it if need be', importPaths, {
    opensProject: false,
  });
  commands
    .add('sync [address]', 'fetch what changed from a Bugzilla; a key is read from WHOFIX_API_KEY', sync, {
      opensProject: false,
    })
    .option('--product <name>', 'only this product; repeatable', collect);
}
