import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';
import buildKernels from './scripts/build-kernels';

await buildKernels();

const WASM = 'tfjs-backend-wasm-simd.wasm';

/** TensorFlow.js looks for its binary beside the chunk that loads it. */
const wasmBinary: Plugin = {
  name: 'wasm-binary',
  buildStart() {
    const source = readFileSync(`node_modules/@tensorflow/tfjs-backend-wasm/dist/${WASM}`);
    this.emitFile({ type: 'asset', fileName: `chunks/${WASM}`, source });
  },
};

/** Changes with the core's source and libraries, so that nothing that other code worked out is reused. */
const sourceHash = ['src/main', 'src/ml', 'src/shared']
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith('.ts'))
  .sort()
  .reduce((hash, path) => hash.update(readFileSync(path)), createHash('sha256').update(readFileSync('package.json')))
  .digest('hex');

const license = { fileName: 'third-party-licences.md' };

/** Vite would turn each top-level `const` into `var`, which V8 cannot fold into a hot loop. */
const output = { topLevelVar: false };

// Every devDependency is bundled: commands start sooner, and only code that is reached ships.
export default defineConfig({
  main: {
    plugins: [wasmBinary],
    define: { 'process.env.WHOFIX_SOURCE_HASH': JSON.stringify(sourceHash) },
    build: {
      // The command line shares this build, and runs on Node 20.
      target: 'node20',
      externalizeDeps: { include: ['webgpu'] },
      license,
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          'core-process': 'src/main/desktop/core-process.ts',
          'compute-process': 'src/main/desktop/compute-process.ts',
          'compute-node': 'src/main/cli/compute-node.ts',
          'compute-helper': 'src/main/jobs/compute-helper.ts',
          'export-thread': 'src/main/app/mirroring/export-thread.ts',
          cli: 'src/main/cli/index.ts',
        },
        preserveEntrySignatures: 'exports-only',
        output,
      },
    },
  },
  // A sandboxed preload must be one CommonJS file.
  preload: { build: { rolldownOptions: { output: { format: 'cjs', entryFileNames: 'index.cjs' } } } },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      license,
      rolldownOptions: { input: ['src/renderer/index.html', 'src/renderer/compute.html'], output },
    },
  },
});
