import type { MessagePortMain } from 'electron';
import type { Link } from '../app/host';

export function portLink<Outgoing, Incoming>(port: MessagePortMain): Link<Outgoing, Incoming> {
  return {
    send: (message) => port.postMessage(message),
    onMessage(listener) {
      port.on('message', ({ data }) => listener(data));
      port.start();
    },
    onClose: (listener) => port.on('close', listener),
    close: () => port.close(),
  };
}
