// The command line inside the installed app, whose fuses keep it from running as Node. bin/whofix.sh starts it.
import { join } from 'node:path';
import { app, MessageChannelMain, utilityProcess } from 'electron';
import { portLink } from './desktop/port-link';

export async function runCommandLine(): Promise<void> {
  // Electron's own reading of its archive sets off a warning, which is no news to a user.
  process.noDeprecation = true;
  const [{ main }] = await Promise.all([import('./cli'), app.whenReady()]);
  await main(app.getAppPath(), process.argv.slice(process.argv.indexOf('--') + 1), async () => {
    const { port1, port2 } = new MessageChannelMain();
    const script = join(app.getAppPath(), 'out/main/compute-process.js');
    // Standard output may be promised to JSON.
    utilityProcess.fork(script, [], { stdio: 'ignore' }).postMessage(null, [port1]);
    return portLink(port2);
  });
  // Electron does not end when its work does.
  process.stdout.write('', () => app.exit(Number(process.exitCode ?? 0)));
}
