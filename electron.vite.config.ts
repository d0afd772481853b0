import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // The command line shares this build, and runs on Node 20.
      target: 'node20',
      // Bundled, because loading its hundred files would slow every command's start.
      externalizeDeps: { exclude: ['zod'], include: ['webgpu'] },
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          'core-process': 'src/main/desktop/core-process.ts',
          'compute-process': 'src/main/desktop/compute-process.ts',
          'compute-node': 'src/main/jobs/compute-node.ts',
          'compute-helper': 'src/main/jobs/compute-helper.ts',
          cli: 'src/main/cli/index.ts',
        },
        preserveEntrySignatures: 'exports-only',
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
      rolldownOptions: { input: ['src/renderer/index.html', 'src/renderer/compute.html'] },
    },
  },
});
