import type { MessagePortMain } from 'electron';
import { createApp } from '../app';
import type { CoreFolders, FromCore, ToCore } from './core-messages';
import { portLink } from './port-link';

const send = (message: FromCore): void => process.parentPort.postMessage(message);
const awaitingCompute: ((port: MessagePortMain) => void)[] = [];

const app = createApp({
  ...(JSON.parse(process.argv[2]) as CoreFolders),
  isInteractive: true,
  // Only the main process can fork, so it does, and hands over a direct line.
  launchCompute: (needsWebGpu) =>
    new Promise((resolve) => {
      awaitingCompute.push((port) => resolve(portLink(port)));
      send({ type: 'launch-compute', needsWebGpu });
    }),
});

process.parentPort.on('message', async ({ data, ports }) => {
  const message: ToCore = data;
  if (message.type === 'call')
    send({ type: 'reply', id: message.id, reply: await app.reply(message.method, message.input) });
  else if (message.type === 'compute') awaitingCompute.shift()?.(ports[0]);
  else await app.close().finally(() => process.exit());
});
