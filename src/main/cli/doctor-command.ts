import type { Command } from 'commander';
import { BACKEND_TITLES } from '../../shared/backends';
import { createApp } from '../app';
import type { HostMaker } from './node-host';

async function doctor(hostOf: HostMaker, { json }: { json?: boolean }): Promise<void> {
  const survey = await createApp(hostOf(false)).call('surveyBackends', {});
  const lines = survey.trials.map(
    ({ name, finding, bugsPerSecond }) =>
      `${name.padEnd(8)}${finding}${bugsPerSecond === null ? '' : ` It trains on ${Math.round(bugsPerSecond)} bugs a second.`}`,
  );
  const verdict = `Networks train on ${BACKEND_TITLES[survey.inUse.name]}. ${survey.inUse.reason}`;
  process.stdout.write(`${json ? JSON.stringify(survey) : [...lines, verdict].join('\n')}\n`);
}

export function addDoctorCommand(program: Command, hostOf: HostMaker): void {
  program
    .command('doctor')
    .description('try and time each back end, and say which one training uses')
    .option('--project <file>', 'not needed')
    .option('--json', 'print only JSON')
    .action((flags: { json?: boolean }) => doctor(hostOf, flags));
}
