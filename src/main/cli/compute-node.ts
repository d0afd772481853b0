import { serveWorkInNode, type ToCompute } from '../app/compute-entry';

// Ctrl+C reaches the whole process group; the core answers it by cancelling.
process.on('SIGINT', () => {});

serveWorkInNode(
  {
    send: (message) => process.send?.(message, () => {}),
    onMessage: (listener) => process.on('message', (message) => listener(message as ToCompute)),
    onClose: (listener) => process.on('disconnect', listener),
    close: () => process.disconnect(),
  },
  import.meta.url,
);
