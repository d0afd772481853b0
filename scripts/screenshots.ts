// Retakes the docs' pictures from the sample project. Usage: tsx scripts/with-electron.ts --import tsx scripts/screenshots.ts
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchDesktop, untilSettled } from '../test/support/desktop';

const home = mkdtempSync(join(tmpdir(), 'whofix-pictures-'));
const { app, page } = await launchDesktop(home, { size: [1280, 760] });

async function take(name: string, colorScheme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme });
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: `docs/pictures/${name}.png` });
}

await page.getByText('Try the invented sample').click();
await untilSettled(page, 400_000);
await page.getByRole('button', { name: 'Dismiss' }).click();
await page.getByRole('option').filter({ hasText: 'Assign to' }).nth(1).click();
await take('triage', 'light');
await page.keyboard.press('Shift+G');
await page.getByRole('option').filter({ hasText: 'Sure ·' }).first().waitFor();
// Only the rows in view are drawn.
const duplicates = page.getByRole('option').filter({ hasText: 'Duplicate of' });
for (let row = 0; row < 100 && (await duplicates.count()) < 4; row++) await page.keyboard.press('j', { delay: 100 });
await duplicates.first().click();
await take('duplicate', 'dark');
await page.keyboard.press('Shift+S');
await take('review', 'light');
await page.getByRole('button', { name: /^Take \d+ step/ }).click();
await page.keyboard.press('Shift+F');
await page.getByRole('button', { name: 'Finish', exact: true }).click();
await page.getByRole('tab', { name: 'Overview' }).click();
await take('overview', 'light');
await page.getByRole('tab', { name: 'Team' }).click();
await take('team', 'dark');
await page.getByRole('tab', { name: 'Accuracy' }).click();
await page.getByRole('button', { name: 'Measure' }).click();
await page.getByRole('status', { name: 'Verdict' }).waitFor({ timeout: 400_000 });
await take('accuracy', 'light');
await app.close();
rmSync(home, { recursive: true });
