// The hidden window's script. It has Chromium's WebGPU, and neither Node nor a disk.
import wasmAddress from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import type { Runtime } from '../../ml/runtime';
import { CHANNELS } from '../../shared/bridge';
import { UserError } from '../../shared/errors';
import { serveWork } from './worker';

function unavailable(): never {
  throw new UserError("The GPU's window can read no file and load no native code; use a CPU back end.");
}

const runtime: Runtime = {
  loadGpu: async () => navigator.gpu,
  helpers: () => [],
  notify: () => {},
  loadNative: unavailable,
  readWordVectors: unavailable,
  installEncoder: unavailable,
  loadEncoder: unavailable,
};

// WebAssembly takes over if the device is lost. Every Chromium has its SIMD build.
void import('@tensorflow/tfjs-backend-wasm').then(({ setWasmPaths }) =>
  setWasmPaths({
    'tfjs-backend-wasm.wasm': wasmAddress,
    'tfjs-backend-wasm-simd.wasm': wasmAddress,
    'tfjs-backend-wasm-threaded-simd.wasm': wasmAddress,
  }),
);

window.addEventListener('message', ({ data, ports: [port] }) => {
  if (data !== CHANNELS.computePort) return;
  port.addEventListener('close', () => window.close());
  serveWork(
    {
      send: (message) => port.postMessage(message),
      onMessage(listener) {
        port.onmessage = (event) => listener(event.data);
      },
    },
    () => runtime,
  );
});
