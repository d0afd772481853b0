import { defineConfig } from '@playwright/test';

export default defineConfig({
  projects: [
    { name: 'desktop', testDir: 'test/e2e' },
    { name: 'package', testDir: 'test/package' },
  ],
  workers: 2,
  fullyParallel: true,
  timeout: 240_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
