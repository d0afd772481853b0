// What the lead feels, in real Electron. Usage: tsx scripts/with-electron.ts --import tsx bench/window.ts [TRACKER...]
import { mkdirSync, writeFileSync } from 'node:fs';
import type { ElectronApplication, Page } from '@playwright/test';
import { chunks, range } from '../src/shared/collections';
import { dragFiles, launchDesktop, untilSettled } from '../test/support/desktop';
import { exportOf, freshPath, linesOf, quantile, secondsOf, table } from './support';

const DAYS_BUGS = 50;
const SUGGESTION = '[aria-label="Suggestions"] button[aria-pressed]';
const QUEUE_ROW = '[aria-label="Queue"] [role="option"]';
const QUEUE_COUNT = '[aria-label="Queue"] [role="status"]';

/** Playwright's own waiting looks only every half second. */
const until = (page: Page, selector: string, text = ''): Promise<unknown> =>
  page.waitForFunction(
    ([where, what]) => [...document.querySelectorAll(where)].some((found) => found.textContent?.includes(what)),
    [selector, text],
    { polling: 20, timeout: 60_000 },
  );

const call = (page: Page, method: string, input: object) =>
  page.evaluate(
    async ([name, value]) => JSON.parse(String(await window.whofix?.call(String(name), value))).value,
    [method, input],
  );

/** Gives the means to ask for the longest gap since, in milliseconds, in the window or the main process. */
async function watchStalls(app: ElectronApplication, page: Page): Promise<() => Promise<number>> {
  const watch = (): void => {
    let last = performance.now();
    setInterval(() => {
      Object.assign(globalThis, { stall: Math.max(Object(globalThis).stall ?? 0, performance.now() - last) });
      last = performance.now();
    }, 5);
  };
  const read = (): number => Object(globalThis).stall;
  await Promise.all([app.evaluate(watch), page.evaluate(watch)]);
  return async () => Math.max(await app.evaluate(read), await page.evaluate(read));
}

/** Milliseconds from the page's last key or choice until it has painted another `watched`, with `needed` there too. */
async function latencyOf(page: Page, act: () => Promise<unknown>, watched: string, needed = watched): Promise<number> {
  await page.evaluate(
    ([changing, present]) => {
      const before = document.querySelector(changing)?.textContent;
      let started = 0;
      for (const type of ['keydown', 'change', 'input'])
        window.addEventListener(
          type,
          () => {
            started = performance.now();
          },
          { capture: true, once: true },
        );
      const latency = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`${changing} did not change, or ${present} did not come.`)), 10_000);
        const looking = setInterval(() => {
          if (document.querySelector(changing)?.textContent === before || !document.querySelector(present)) return;
          clearInterval(looking);
          requestAnimationFrame(() => resolve(performance.now() - started));
        }, 1);
      });
      Object.assign(window, { latency });
    },
    [watched, needed],
  );
  await act();
  const latency = await page.evaluate(() => Object(window).latency);
  // A lead reads before the next key.
  await page.waitForTimeout(400);
  return latency;
}

async function slowestOf<Item>(items: Item[], time: (item: Item) => Promise<number>): Promise<string> {
  const times: number[] = [];
  for (const item of items) times.push(await time(item));
  return `${quantile(times, 0.5).toFixed(0)} / ${quantile(times, 0.95).toFixed(0)} ms`;
}

async function figuresFor(tracker: string): Promise<Record<string, string>> {
  const figures: Record<string, string> = {};
  const inSeconds = async (work: () => unknown): Promise<string> => `${(await secondsOf(work)).toFixed(1)} s`;
  const home = freshPath('home');
  mkdirSync(home);
  const { app, page } = await launchDesktop(home);
  await page.getByRole('main').waitFor();
  const longestStall = await watchStalls(app, page);
  const dropHistory = await dragFiles(page, [exportOf(tracker)]);
  figures['Drop to first suggestion'] = await inSeconds(() => dropHistory().then(() => until(page, SUGGESTION)));
  await untilSettled(page, 600_000);
  figures['Longest stall in import and training'] = `${(await longestStall()).toFixed(0)} ms`;

  await call(page, 'closeProject', {});
  await page.reload();
  await page.getByRole('button', { name: new RegExp(`^${tracker}`) }).click();
  const opening = [QUEUE_ROW, SUGGESTION].map((selector) => inSeconds(() => until(page, selector)));
  [figures['Opening, to the queue'], figures['Opening, to its first suggestion']] = await Promise.all(opening);

  await page.keyboard.press('g');
  await page.keyboard.type('all untriaged');
  await page.keyboard.press('Enter');
  await page.waitForTimeout(2000);
  figures['Next bug, with its heatmap'] = await slowestOf(range(40), () =>
    latencyOf(page, () => page.keyboard.press('j'), 'article', SUGGESTION),
  );
  figures['A decision, to the next bug'] = await slowestOf(range(20), () =>
    latencyOf(page, () => page.keyboard.press('u'), 'article'),
  );
  const search = page.getByRole('textbox', { name: 'Search' });
  const words = 'error crash file window build test editor debug null project slow missing view text the'.split(' ');
  figures.Search = await slowestOf(words, (word) => latencyOf(page, () => search.fill(word), QUEUE_COUNT));
  await search.fill('');
  await search.blur();
  await page.keyboard.press('f');
  const ages = page.getByLabel('Filed', { exact: true });
  const choices = range(15).map((n) => ({ index: [4, 0, 3][n % 3] }));
  figures.Filter = await slowestOf(choices, (choice) => latencyOf(page, () => ages.selectOption(choice), QUEUE_COUNT));
  await page.keyboard.press('Escape');

  const ids: string[] = (await call(page, 'queue', { view: 'untriaged', limit: 4000 })).ids;
  // Timed in the page, since Playwright is slow to fetch a large reply from it.
  const ranking = (some: string[], explain: boolean): Promise<number> =>
    page.evaluate(
      async (input) => {
        const started = performance.now();
        const reply = JSON.parse(String(await window.whofix?.call('suggest', input)));
        if (!reply.ok) throw new Error('The ranking failed.');
        return (performance.now() - started) / 1000;
      },
      { ids: some, explain },
    );
  figures['One bug ranked and explained by the core'] = await slowestOf(
    ids.slice(-200),
    async (id) => 1000 * (await ranking([id], true)),
  );
  let seconds = 0;
  for (const batch of chunks(ids, 500)) seconds += await ranking(batch, false);
  figures['Ranking the queue'] = `${(ids.length / seconds).toFixed(0)} bugs/s`;

  const newest = linesOf(tracker)
    .slice(-DAYS_BUGS)
    .map((line) => JSON.parse(line));
  const { creation_time } = newest[newest.length - 1];
  const day = freshPath('day.jsonl');
  writeFileSync(day, newest.map((bug) => JSON.stringify({ ...bug, id: bug.id + 5_000_000, creation_time })).join('\n'));
  const dropDay = await dragFiles(page, [day]);
  figures["A day's bugs imported and counted in a ranking"] = await inSeconds(async () => {
    await dropDay();
    await until(page, '[role="status"]', `${DAYS_BUGS} new`);
    await ranking([ids[0]], false);
  });
  await app.close();
  return figures;
}

const trackers = process.argv.length > 2 ? process.argv.slice(2) : ['eclipse', 'xamarin'];
const results: Record<string, string>[] = [];
for (const tracker of trackers) results.push(await figuresFor(tracker));
const row = table('Pairs are the median and the 95th percentile', ...trackers);
for (const name of Object.keys(results[0])) row(name, ...results.map((figures) => figures[name]));
