import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { dropFiles, launchDesktop, untilSettled } from '../support/desktop';
import { jsonLines } from '../support/planted';

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  home: async ({}, use, testInfo) => {
    mkdirSync(testInfo.outputPath('home'), { recursive: true });
    await use(testInfo.outputPath('home'));
  },
  exportOf: ({ home }, use) =>
    use((bugs, name = 'quill.jsonl') => {
      writeFileSync(`${home}/${name}`, jsonLines(bugs));
      return `${home}/${name}`;
    }),
  /** Starts the app. Any error that its page logs fails the test. */
  launch: async ({ home }, use) => {
    const launched = [];
    await use(async (options) => launched[launched.push(await launchDesktop(home, options)) - 1]);
    for (const { app } of launched) await app.close();
    expect(launched.flatMap(({ errors }) => errors)).toEqual([]);
  },
  /** Starts the app on those bugs, and gives the ids of this meeting's queue once the first is on show. */
  meeting: ({ launch, exportOf }, use) =>
    use(async (bugs, options) => {
      const launched = await launch(options);
      await dropFiles(launched.page, [exportOf(bugs)]);
      await untilSettled(launched.page);
      const { ids: queue } = await core(launched.page, 'queue', { view: 'meeting', order: 'important' });
      await expectBug(launched.page, queue[0]);
      return { ...launched, queue };
    }),
});

/** Asks the core directly, to see what the window has done. */
export async function core(page, method, input = {}) {
  const reply = JSON.parse(await page.evaluate(([name, value]) => window.whofix.call(name, value), [method, input]));
  if (!reply.ok) throw new Error(reply.error);
  return reply.value;
}

export const loggedSteps = async (page) => (await core(page, 'log')).map(({ label }) => label);

export const candidates = (page) =>
  page.getByRole('region', { name: 'Who should fix it' }).locator('button[aria-pressed]');
const heatmap = (page) =>
  page
    .getByRole('article')
    .locator('mark')
    .evaluateAll((words) => words.map((word) => `${word.textContent} ${word.dataset.weight}`));
export const expectBug = (page, id) =>
  expect(page.getByRole('article', { name: `Bug ${id}`, exact: true })).toBeVisible();

export const expectQueueSize = (page, text) =>
  expect(page.getByRole('region', { name: 'Queue' }).getByRole('status')).toHaveText(text);

/** From the open export dialog. Gives the file's text. */
export async function saveMinutes(app, page, home) {
  const path = `${home}/minutes.md`;
  await app.evaluate(({ session }, to) => {
    globalThis.download = new Promise((resolve) =>
      session.defaultSession.once('will-download', (_event, item) => {
        item.setSavePath(to);
        item.once('done', () => resolve());
      }),
    );
  }, path);
  await page.getByRole('button', { name: 'Save minutes' }).click();
  await app.evaluate(() => globalThis.download);
  return readFileSync(path, 'utf8');
}

/** Opens a picker by its key, narrows it, and takes the first option. */
export async function pick(page, key, text, enter = 'Enter') {
  await page.keyboard.press(key);
  await page.keyboard.type(text);
  await expect(page.getByRole('dialog').getByRole('option').first()).toBeVisible();
  await page.keyboard.press(enter);
  await expect(page.getByRole('dialog').getByRole('listbox')).toBeHidden();
}

export const runCommand = (page, title) => pick(page, 'Control+k', title);

export async function expectAccessible(page) {
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await page.evaluate(() => Promise.allSettled(document.getAnimations().map((animation) => animation.finished)));
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
    expect
      .soft(
        serious.flatMap(({ id, nodes }) =>
          nodes
            .slice(0, 3)
            .map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html.slice(0, 200)} ${failureSummary}`),
        ),
      )
      .toEqual([]);
  }
}

export async function trainAndCompareHeatmaps(page, timeout) {
  await untilSettled(page);
  await runCommand(page, 'Train Atten-CRNN');
  await expect(page.getByRole('contentinfo')).toContainText(/Training Atten-CRNN.*about .* left/, { timeout: 60_000 });
  // A bar at zero has no width, and so counts as hidden.
  await expect(page.getByRole('contentinfo')).not.toContainText('Training Atten-CRNN', { timeout });
  await page.keyboard.type('v.');
  await expect(page.getByText('Baseline')).toBeVisible();
  const heatmaps = [];
  for (const rank of [0, 1]) {
    await candidates(page).nth(rank).click();
    await expect(candidates(page).nth(rank)).toHaveAttribute('aria-pressed', 'true');
    heatmaps.push(await heatmap(page));
  }
  expect(heatmaps[0].length).toBeGreaterThan(3);
  expect(heatmaps[1]).toHaveLength(heatmaps[0].length);
  expect(heatmaps[1]).not.toEqual(heatmaps[0]);
}
