import { Command } from 'commander';
import { version } from '../../../package.json';
import { messageOf } from '../../shared/errors';
import type { ComputeLauncher } from '../app/host';
import { addDecisionCommands } from './decision-commands';
import { addDoctorCommand } from './doctor-command';
import { addMirrorCommands } from './mirror-commands';
import { addModelCommands } from './model-commands';
import { type HostMaker, nodeHost } from './node-host';
import { addOversightCommands } from './oversight-commands';
import { addServeCommand } from './serve-command';
import { Commands, printable } from './session';
import { addSuggestionCommands } from './suggestion-commands';
import { addTeamCommand } from './team-command';
import { addTrackerCommands } from './tracker-commands';
import { addTriageCommands } from './triage-commands';

/** `root` is the folder that Whofix is installed in. The installed app brings its own way to start a compute process. */
export async function main(root: string, args: string[], launchCompute?: ComputeLauncher): Promise<void> {
  const hostOf: HostMaker = (isInteractive) => nodeHost(root, isInteractive, launchCompute);
  const program = new Command('whofix')
    .description('Ranks the developers who should fix each new bug.')
    .version(version);
  const commands = new Commands(program, hostOf);
  addTrackerCommands(commands);
  addMirrorCommands(commands);
  addModelCommands(commands);
  addSuggestionCommands(commands);
  addDecisionCommands(commands);
  addTriageCommands(commands);
  addOversightCommands(commands);
  addTeamCommand(commands);
  addServeCommand(program, root, hostOf);
  addDoctorCommand(program, hostOf);

  // A reader that has seen enough, such as `head`, is no failure.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));
  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    process.stderr.write(`${printable(messageOf(error))}\n`);
    process.exitCode = 1;
  }
}
