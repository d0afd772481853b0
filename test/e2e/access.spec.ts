import { expect } from '@playwright/test';
import { untilSettled } from '../support/desktop';
import { candidates, expectAccessible, test } from './fixtures';

const DIALOG_KEYS = ['a', 'b', 'f', 'n', '?', 'Enter', 'Shift+N', 'Shift+F', 'Control+k', 'Control+e', 'Control+,'];
const JARGON = /log-odds|logit|back end|\bTop-K\b/i;

/** The controls that stick out of the window sideways. A table may, since it scrolls. */
const cutOff = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll(':is(button, input, select, textarea, a, h2, kbd):not(table *)')]
      .filter((control) => control.checkVisibility() && control.getBoundingClientRect().right > innerWidth + 1)
      .map((control) => control.outerHTML.slice(0, 60) + control.textContent),
  );

test('every screen passes axe, light and dark, and holds at 1100 by 700, zoomed or not', async ({ launch }) => {
  const { app, page } = await launch({ size: [1100, 700] });
  async function check() {
    await expectAccessible(page);
    await expect.soft(page.locator('body')).not.toContainText(JARGON, { timeout: 1 });
    for (const zoom of [2, 1]) {
      await app.evaluate(
        ({ BrowserWindow }, factor) => BrowserWindow.getAllWindows()[0].webContents.setZoomFactor(factor),
        zoom,
      );
      await page.waitForFunction((width) => innerWidth === width, 1100 / zoom);
      await expect
        .configure({ soft: true })
        .poll(() => cutOff(page), { timeout: 2000 })
        .toEqual([]);
    }
  }

  await page.getByRole('heading', { name: 'Whofix' }).waitFor();
  await check();
  await page.getByText('Try the invented sample').click();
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
});
