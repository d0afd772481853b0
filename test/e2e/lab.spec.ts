import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { dropFiles, untilSettled } from '../support/desktop';
import { plantedTracker } from '../support/planted';
import { expectAccessible, test } from './fixtures';

test('compare models in the Lab, save the table, use one, and set two heatmaps side by side', async ({
  launch,
  exportOf,
  home,
}) => {
  const { app, page } = await launch();
  await dropFiles(page, [exportOf(plantedTracker())]);
  await untilSettled(page);
  await page.keyboard.press('Control+6');
  await page.getByRole('combobox', { name: /^Models/ }).fill('CBR');
  await page.getByRole('option', { name: 'CBR' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Run' }).click();
  await expect(page.locator('tbody td:first-child')).toHaveText(['fusion', 'recent', 'cbr'], { timeout: 120_000 });
  await expect(page.getByRole('figure')).toHaveCount(4);
  await expectAccessible(page);
  await app.evaluate(
    ({ session }, path) => session.defaultSession.once('will-download', (_event, item) => item.setSavePath(path)),
    `${home}/table.csv`,
  );
  await page.getByRole('button', { name: 'Save CSV' }).click();
  await expect(() =>
    expect(readFileSync(`${home}/table.csv`, 'utf8')).toMatch(/^Model,.*\nfusion,.*\nrecent,.*\ncbr,/),
  ).toPass();

  await page.getByRole('combobox', { name: /^Models/ }).press('Backspace');
  await page.keyboard.press('Escape');
  await page.getByLabel('Graph layers').fill('9');
  await expect(page.getByText('The layers must be at most 8.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Run' })).toBeDisabled();
  await page.getByLabel('Graph layers').fill('');
  await page.getByRole('button', { name: 'Run' }).click();
  await expect(page.locator('tbody td:first-child')).toHaveText(['fusion', 'recent']);
  await expect(page.getByRole('figure')).toHaveCount(4);

  await page.keyboard.press('Control+3');
  await page.getByRole('button', { name: 'Measure' }).click();
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('names them first', { timeout: 60_000 });
  await page.getByRole('button', { name: 'Show the charts' }).click();
  await expectAccessible(page);
  await page.keyboard.press('Control+6');

  await page.getByRole('tab', { name: 'Models' }).click();
  const row = page.getByRole('row', { name: /^CBR / });
  await row.getByRole('button', { name: 'Train' }).click();
  await row.getByRole('button', { name: 'Use' }).click();
  await expect(row).toContainText('In use');
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Heatmaps' }).click();
  for (const name of ['CBR', 'Fusion'])
    await expect(page.getByRole('region', { name }).locator('mark').first()).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('region', { name: 'Fusion' }).getByLabel('Model').selectOption('recent');
  await expect(page.getByText('Recent fixers has no word-level explanation.')).toBeVisible();
  await page.keyboard.press('Control+3');
  await expect(page.getByText('These figures are for Fusion, but CBR is in use now.')).toBeVisible();
});
