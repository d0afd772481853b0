import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { ADA, BO, CY, DI, plantedTracker } from '../support/planted';
import { core, expectBug, expectQueueSize, pick, test } from './fixtures';

const tracker = plantedTracker({ open: 20 });

test('a screen that fails leaves the others usable, and its log line has no message', async ({ meeting }) => {
  const { app, page, queue, errors } = await meeting(tracker);
  await page.keyboard.press('1');
  // Only the Log prints a time of day.
  await page.evaluate(() => {
    const { get } = Object.getOwnPropertyDescriptor(Intl.DateTimeFormat.prototype, 'format');
    Object.defineProperty(Intl.DateTimeFormat.prototype, 'format', {
      get() {
        if (this.resolvedOptions().timeStyle) throw new RangeError('words of a bug');
        return get.call(this);
      },
    });
  });
  await page.keyboard.press('Control+4');
  await expect(page.getByText('The Log screen could not be shown')).toBeVisible();
  await page.keyboard.press('Control+1');
  await page.keyboard.press('1');
  await expectBug(page, queue[2]);
  expect(errors.splice(0).join()).toContain('RangeError');

  await app.evaluate(({ shell, Menu }) => {
    shell.openPath = async (path) => {
      globalThis.opened = path;
      return '';
    };
    Menu.getApplicationMenu().getMenuItemById('openLog').click();
  });
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toMatch(/whofix\.log$/);
  const log = readFileSync(await app.evaluate(() => globalThis.opened), 'utf8');
  expect(log).toMatch(/window failed: RangeError \S+\.js:\d+/);
  expect(log).not.toContain('words of a bug');
});

test('settings are checked at the field, survive another dialog, and save all or nothing', async ({ meeting }) => {
  const { page } = await meeting(tracker, { env: { WHOFIX_USER: '', USER: 'lead' } });
  const saved = async () => (await core(page, 'status')).project;
  const dialog = page.getByRole('dialog', { name: 'Settings' });
  const save = dialog.getByRole('button', { name: 'Save' });
  await page.keyboard.press('Control+,');
  for (const [label, wrong, message, right] of [
    ['Your name', ' ', 'must not be empty', 'Lee'],
    ['Days to wait', '999', 'must be at most 365', '5'],
  ]) {
    await dialog.getByLabel(label).fill(wrong);
    await expect(dialog.getByLabel(label)).toHaveAccessibleDescription(new RegExp(message));
    await expect(save).toBeDisabled();
    await dialog.getByLabel(label).fill(right);
  }
  await dialog.getByRole('button', { name: 'Check the GPU' }).click();
  await expect(page.getByRole('dialog')).toHaveCount(2);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(1);

  await dialog.getByLabel("The tracker's address").fill('ftp://bugs.example.org');
  await save.click();
  await expect(dialog.getByRole('alert')).toContainText('Nothing was saved');
  expect(await saved()).toMatchObject({ leadName: 'lead', preferences: { answerDays: 14 } });
  await dialog.getByLabel("The tracker's address").fill('bugs.example.org');
  await save.click();
  await expect
    .poll(saved)
    .toMatchObject({ leadName: 'Lee', trackerUrl: 'https://bugs.example.org/', preferences: { answerDays: 5 } });

  await expect(page.getByRole('link', { name: /Open in the tracker/ })).toBeVisible();
  await page.keyboard.press('Control+,');
  await dialog.getByLabel("The tracker's address").fill('');
  await save.click();
  await expect.poll(saved).toMatchObject({ trackerUrl: null });
});

test('the team can be edited from its screen', async ({ meeting }) => {
  const { page, queue } = await meeting(tracker);
  const { owner } = tracker[queue[0] - 1];
  const [first, second] = [ADA, BO, CY, DI].filter((login) => login !== owner);
  await page.keyboard.press('Control+2');
  await page.getByRole('button', { name: 'Add a newcomer' }).click();
  await page.getByLabel('Login in the tracker').fill(owner.toUpperCase());
  await expect(page.getByRole('button', { name: 'Save' })).toBeDisabled();
  await page.getByRole('button', { name: `Edit ${owner} instead` }).click();
  for (const [label, wrong, message] of [
    ['Capacity', '99999', 'The capacity must be at most 10,000.'],
    ['Back on', '2020-01-01', 'The day that they are back must be in the future.'],
  ]) {
    await page.getByLabel(label).fill(wrong);
    await expect(page.getByLabel(label)).toHaveAccessibleDescription(message);
    await page.getByLabel(label).fill('');
  }
  await page.getByLabel('Has left the team').check();
  await page.getByRole('button', { name: 'Save' }).click();

  await page.getByRole('tab', { name: 'Rules' }).click();
  await page.getByRole('button', { name: 'Add a rota' }).click();
  await page.getByRole('combobox', { name: 'Component', exact: true }).click();
  await page.getByRole('option', { name: 'Quill › General' }).click();
  await page.getByRole('combobox', { name: 'Two or more people' }).click();
  for (const name of [first, second]) await page.getByRole('option', { name }).click();
  await page.getByLabel('Days in a turn').press('Enter');
  await expect(page.getByRole('table')).toContainText(`It is ${first}'s turn.`);
  await page.keyboard.press('Control+1');
  await expect(page.getByRole('region', { name: 'Next step' })).toContainText(
    new RegExp(`Sure.*Assign to ${first}.*${owner} has left`),
  );
});

test('filters take several values, and a saved view keeps them', async ({ meeting }) => {
  const labelled = tracker.map((bug) => ({ ...bug, keywords: [['crash', 'docs', 'perf', 'ui'][bug.id % 4]] }));
  const { page } = await meeting(labelled);
  await page.keyboard.press('f');
  const labels = page.getByRole('combobox', { name: 'Label' });
  for (const label of ['crash', 'perf']) {
    await labels.pressSequentially(label);
    await labels.press('Enter');
  }
  await expect(page.getByRole('button', { name: 'Show 10 bugs' })).toBeVisible();
  await page.getByLabel('Name of a saved view').fill('Bad ones');
  await page.getByRole('button', { name: 'Save view' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
  await pick(page, 'g', 'all bugs');
  await pick(page, 'g', 'bad ones');
  await expectQueueSize(page, '10 bugs');
  await expect(page.getByText('Label: crash or perf')).toBeVisible();
});
