import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, expect } from '@playwright/test';
import { ELECTRON_FLAGS } from '../../scripts/electron-runtime';
import { test, trainAndCompareHeatmaps } from '../e2e/fixtures';
import { dropFiles } from '../support/desktop';
import { ADA, plantedTracker } from '../support/planted';

test('the packaged Linux app does the main job, once at a time, serves the command line, and cannot be run as Node', async ({
  home,
  exportOf,
}) => {
  test.skip(process.platform !== 'linux', 'only the Linux app is built here');
  const runtime = dirname(process.env.WHOFIX_ELECTRON);
  const version = readFileSync(`${runtime}/version`, 'utf8').trim();
  execFileSync('npx', [
    'electron-builder',
    '--dir',
    `-c.electronDist=${runtime}`,
    `-c.electronVersion=${version}`,
    `-c.directories.output=${home}/dist`,
  ]);
  const binary = `${home}/dist/linux-unpacked/whofix-app`;
  // With the fuse off, the variable is ignored and the app starts as itself.
  const env = { ...process.env, WHOFIX_HOME: home, ELECTRON_RUN_AS_NODE: '1' };
  const app = spawn(binary, [...ELECTRON_FLAGS, '--remote-debugging-port=0'], { env });
  try {
    const address = await new Promise((resolve) =>
      createInterface(app.stderr).on('line', (line) => line.includes('ws://') && resolve(line.split(' ').at(-1))),
    );
    const [context] = (await chromium.connectOverCDP(address)).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    // Enough bugs for a batch to be shared with a helper thread.
    await dropFiles(page, [exportOf(plantedTracker({ fixed: 900 }))]);
    await trainAndCompareHeatmaps(page, 200_000);

    for (const project of [`${home}/quill.whofix`, `file://${home}/quill.whofix`]) {
      await page.evaluate(() => window.whofix.call('closeProject', {}));
      await expect(page.getByText("Drop your tracker's export here")).toBeVisible();
      expect(spawnSync(binary, [...ELECTRON_FLAGS, project], { env, timeout: 30_000 }).status).toBe(0);
      await expect(page.getByRole('region', { name: 'Queue' })).toBeVisible();
    }

    // Beside the open window, and with no display.
    const PATH = `${dirname(binary)}:/usr/bin:/bin`;
    const whofix = (...args) =>
      spawnSync('bin/whofix.sh', args, { env: { PATH, WHOFIX_HOME: home }, encoding: 'utf8' });
    const answerTo = (...args) => {
      const { status, stdout, stderr } = whofix(...args, '--json', '--project', `${home}/script.whofix`);
      expect([status, stderr]).toEqual([0, '']);
      return JSON.parse(stdout);
    };
    expect(answerTo('import', exportOf(plantedTracker({ fixed: 120 }))).bugs).toBe(132);
    expect(answerTo('train').model).toBe('fusion');
    expect(answerTo('suggest', '121').candidates[0].login).toBe(ADA);
    expect(whofix('--help').stdout).toContain('Usage: whofix');
    expect(whofix('show', '0', '--project', `${home}/script.whofix`).status).toBe(1);
  } finally {
    app.kill();
    await once(app, 'exit');
  }
});
