import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      // A process keeps its back ends, and some tests end theirs.
      { extends: true, test: { name: 'models', include: ['test/ml/**/*.test.ts'] } },
      // Loading the core takes two seconds, so these files share their processes.
      { extends: true, test: { name: 'core', include: ['test/!(ml)/**/*.test.ts'], isolate: false } },
    ],
    globalSetup: 'scripts/build-kernels.ts',
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
