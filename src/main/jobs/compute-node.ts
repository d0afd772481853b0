import type { ToCompute } from './protocol';
import { serveWork } from './worker';

// Ctrl+C reaches the whole process group; the core answers it by cancelling.
process.on('SIGINT', () => {});

serveWork({
  send: (message) => process.send?.(message, () => {}),
  onMessage: (listener) => process.on('message', (message) => listener(message as ToCompute)),
  onClose: (listener) => process.on('disconnect', listener),
  close: () => process.disconnect(),
});
