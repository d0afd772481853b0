import { join } from 'node:path';
import type { Command } from 'commander';
import { createApp } from '../app';
import { wholeNumber } from './arguments';
import type { HostMaker } from './node-host';

interface ServeFlags {
  project?: string;
  port: number;
  open?: boolean;
  json?: boolean;
}

async function serve(root: string, hostOf: HostMaker, { project, port, open, json }: ServeFlags): Promise<void> {
  const app = createApp(hostOf(true));
  if (project) await app.call('openProject', { path: project });
  const { startServer } = await import('../serve/server');
  const server = await startServer(app, { port, interfaceFolder: join(root, 'out/renderer') });
  process.stdout.write(`${json ? JSON.stringify({ url: server.url }) : server.url}\n`);
  if (open) await (await import('open')).default(server.url).catch(() => {});
  await new Promise((resolve) => process.once('SIGINT', resolve).once('SIGTERM', resolve));
  await app.close();
  server.close();
}

export function addServeCommand(program: Command, root: string, hostOf: HostMaker): void {
  program
    .command('serve')
    .description('serve the interface to a browser on this computer')
    .option('--project <file>', 'the project to open')
    .option('--port <n>', 'the port; 0 picks a free one', wholeNumber, 0)
    .option('--open', 'open the address in the browser')
    .option('--json', 'print only JSON')
    .action((flags: ServeFlags) => serve(root, hostOf, flags));
}
