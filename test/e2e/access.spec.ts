import { expect } from '@playwright/test';
import { dropFiles, untilSettled } from '../support/desktop';
import { plantedTracker } from '../support/planted';
import { candidates, expectAccessible, test } from './fixtures';

const DIALOG_KEYS = ['a', 'b', 'f', 'n', '?', 'Enter', 'Shift+N', 'Shift+F', 'Control+k', 'Control+e', 'Control+,'];
const SIZE = [1100, 700];
const JARGON = /log-odds|logit|back end|\bTop-K\b/i;

/** The controls that stick out of the window sideways. A table may, since it scrolls. */
const cutOff = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(':is(button, input, select, textarea, a, h2, kbd):not(table *)')]
      .filter((control) => control.checkVisibility() && control.getBoundingClientRect().right > innerWidth + 1)
      .map((control) => control.outerHTML.slice(0, 60) + control.textContent),
  );

/** Axe in both themes, no jargon, and nothing cut off at 1100 by 700, zoomed or not. */
async function expectUsable({ app, page }) {
  await expectAccessible(page);
  await expect.soft(page.locator('body')).not.toContainText(JARGON, { timeout: 1 });
  for (const zoom of [2, 1]) {
    // Electron can drop a zoom that comes soon after another.
    await expect(async () => {
      await app.evaluate(
        ({ BrowserWindow }, factor) => BrowserWindow.getAllWindows()[0].webContents.setZoomFactor(factor),
        zoom,
      );
      await page.waitForFunction((width) => innerWidth === width, SIZE[0] / zoom, { timeout: 2000 });
    }).toPass({ timeout: 30_000 });
    await expect
      .configure({ soft: true })
      .poll(() => cutOff(page), { timeout: 2000 })
      .toEqual([]);
  }
}

test('the welcome, the queue and its dialogs are usable by everyone', async ({ launch, exportOf }) => {
  const { app, page } = await launch({ size: SIZE });
  const check = () => expectUsable({ app, page });
  await page.getByRole('heading', { name: 'Whofix' }).waitFor();
  await check();
  await dropFiles(page, [exportOf(plantedTracker())]);
  await untilSettled(page);
  await page.keyboard.press('Shift+G');
  await expect(page.getByRole('listbox').getByRole('option').first()).toContainText('Select');
  await page.keyboard.type('1x.');
  await expect(page.getByText('1 selected')).toBeVisible();
  await expect(candidates(page).first()).toBeVisible();
  await check();
  for (const key of DIALOG_KEYS) {
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog')).toBeVisible();
    await check();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
});

test('so are the other screens', async ({ meeting }) => {
  const { app, page } = await meeting(plantedTracker(), { size: SIZE });
  const check = () => expectUsable({ app, page });
  await page.keyboard.press('1');
  await page.keyboard.press('Control+2');
  for (const name of ['People', 'Rules', 'Accounts', 'Tracker words', 'Components']) {
    await page.getByRole('tab', { name }).click();
    await expect(page.getByText('Loading…')).toBeHidden();
    await check();
  }
  await page.keyboard.press('Control+3');
  await page.getByRole('button', { name: 'Measure' }).click();
  await page.getByRole('button', { name: 'Show the charts' }).click({ timeout: 120_000 });
  await expect(page.getByRole('figure').first()).toBeVisible();
  await check();
  await page.keyboard.press('Control+4');
  await expect(page.getByRole('table')).toBeVisible();
  await check();
  await page.keyboard.press('Control+5');
  await expect(page.getByRole('button', { name: 'Start the meeting' })).toBeVisible();
  await check();
});
