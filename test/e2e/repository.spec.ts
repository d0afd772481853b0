import { execFileSync } from 'node:child_process';
import { expect } from '@playwright/test';
import { untilSettled } from '../support/desktop';
import { core, expectAccessible, test } from './fixtures';

test('on the sample, read a repository, correct its author, and accept a plan of every kind of step', async ({
  launch,
  home,
}) => {
  const clone = `${home}/clone`;
  execFileSync('git', ['init', '--quiet', clone]);
  execFileSync('git', [
    '-C',
    clone,
    '-c',
    'user.name=Someone',
    '-c',
    'user.email=s@home.example',
    'commit',
    '--allow-empty',
    '-m',
    'Start',
  ]);
  const { page } = await launch();
  await page.getByText('Try the invented sample').click();
  await untilSettled(page);

  await page.keyboard.press('Control+k');
  await page.keyboard.type('Git repository');
  await page.keyboard.press('Enter');
  await page.getByLabel("The clone's folder").fill(clone);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByText(/1 commit by 1 author/)).toBeVisible();
  await page.getByRole('combobox', { name: 'Who s@home.example is' }).click();
  await page.getByRole('option', { name: /@/ }).first().click();
  await expect(page.getByRole('cell', { name: 'you', exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
  await untilSettled(page);

  await page.keyboard.press('b');
  await page.getByLabel('Every kind of step').check();
  await expect(
    page
      .getByRole('dialog')
      .locator('option:checked', { hasText: /^Duplicate of/ })
      .first(),
  ).toBeAttached();
  await expectAccessible(page);
  await page.getByRole('button', { name: /^Decide \d+ bugs/ }).click();
  await expect
    .poll(async () => (await core(page, 'outbox')).map(({ action }) => action).join())
    .toMatch(/Duplicate of/);
});
