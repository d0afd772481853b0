import { type MessagePortMain, net } from 'electron';
import type { Secrets } from '../../shared/sync';
import { createApp } from '../app';
import type { CoreFolders, FromCore, ToCore } from './core-messages';
import { portLink } from './port-link';

const send = (message: FromCore): void => process.parentPort.postMessage(message);
const awaitingCompute: ((port: MessagePortMain) => void)[] = [];
const awaitingKey: ((secrets: Secrets | undefined) => void)[] = [];

const app = createApp({
  ...(JSON.parse(process.argv[2]) as CoreFolders),
  isInteractive: true,
  // Chromium's network stack knows the system's proxies and certificates. It throws where it is told not to follow a redirect.
  fetch: (url, init) =>
    net.fetch(url, { ...init, credentials: 'omit', cache: 'no-store' }).catch((error) => {
      if (/redirect/i.test(error.message)) return new Response(null, { status: 301 });
      throw error;
    }),
  keys: {
    find: (address) =>
      new Promise((resolve) => {
        awaitingKey.push(resolve);
        send({ type: 'find-key', address });
      }),
    keep: async (address, secrets) => send({ type: 'keep-key', address, secrets }),
  },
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
    send({ type: 'reply', id: message.id, json: JSON.stringify(await app.reply(message.method, message.input)) });
  else if (message.type === 'compute') awaitingCompute.shift()?.(ports[0]);
  else if (message.type === 'key') awaitingKey.shift()?.(message.secrets);
  else await app.close().finally(() => process.exit());
});
