import { expect } from '@playwright/test';
import { describeStep, STEP_KINDS } from '../../src/shared/steps';
import { untilSettled } from '../support/desktop';
import { plantedTracker } from '../support/planted';
import { core, expectAccessible, expectBug, loggedSteps, test } from './fixtures';

const card = (page) => page.getByRole('region', { name: 'Next step' });

test('the sample has every kind of step, and Enter takes each', async ({ launch }) => {
  const { page } = await launch();
  await page.getByText('Try the invented sample').click();
  await untilSettled(page);
  const { ids } = await core(page, 'queue', { view: 'meeting' });
  const suggestions = await core(page, 'suggest', { ids });
  const recorded = {};
  for (const kind of Object.keys(STEP_KINDS)) {
    const [{ id, next }] = suggestions
      .filter((each) => each.next.kind === kind)
      .sort((a, b) => b.next.probability - a.next.probability);
    await page.keyboard.type(`/${id}`);
    await expectBug(page, id);
    await page.keyboard.press('Enter');
    await expect(card(page).getByRole('button').first()).toContainText(describeStep(next));
    await expect(card(page).getByRole('listitem').first()).toBeVisible();
    if (kind === 'assign') {
      const reason = card(page).getByRole('listitem').getByRole('button').first();
      const [count] = /\d+/.exec(await reason.textContent());
      await reason.press('Enter');
      await expect(page.getByRole('navigation', { name: 'Bugs counted' }).getByRole('button')).toHaveCount(
        Number(count),
      );
      await expectAccessible(page);
      await page.keyboard.press('Escape');
    }
    if (kind === 'duplicate') {
      for (const shown of [id, next.id])
        await expect(
          page
            .getByRole('article', { name: `Bug ${shown}` })
            .locator('mark')
            .first(),
        ).toBeVisible();
      await expectAccessible(page);
    }
    await page.getByRole('listbox', { name: 'Bugs' }).press('Enter');
    await expect.poll(async () => (await loggedSteps(page))[0]).toContain(id);
    recorded[kind] = (await core(page, 'bug', { id })).decisions.map(({ decision }) => decision.kind);
  }
  expect(recorded).toEqual({
    assign: ['assign'],
    duplicate: ['duplicate'],
    move: ['assign', 'move'],
    needinfo: ['needinfo'],
    park: ['unassigned'],
  });
});

test('Enter closes no bug on a guess, and takes no guess in a batch', async ({ meeting }) => {
  const { app, page, queue } = await meeting(plantedTracker());
  // What the model makes of a bug is not this test's concern, so the first two steps are made guesses on the way.
  await app.evaluate(({ ipcMain }, [first, second]) => {
    const answer = ipcMain._invokeHandlers.get('whofix:call');
    ipcMain.removeHandler('whofix:call');
    ipcMain.handle('whofix:call', async (event, method, input) => {
      const reply = JSON.parse(await answer(event, method, input));
      for (const { id, next } of method === 'suggest' ? reply.value : []) {
        if (id === first) Object.assign(next, { kind: 'duplicate', id: '7', summary: '' });
        next.grade = [first, second].includes(id) ? 'guess' : 'likely';
      }
      return JSON.stringify(reply);
    });
  }, queue);
  await page.reload();
  await expect(card(page)).toContainText(/A guess.*Duplicate of 7/);
  await page.keyboard.type('\n\n\n');
  await expect(page.getByRole('alert')).toContainText('only a guess');
  expect(await loggedSteps(page)).toEqual([]);

  await page.keyboard.type('xjxjxjx\n');
  await expect(page.getByRole('dialog')).toContainText('one by one: 2 guesses');
  await page.getByLabel(`Take the step of ${queue[3]}`).uncheck();
  await page.getByRole('button', { name: 'Take 1 step' }).click();
  await expect.poll(() => loggedSteps(page)).toEqual([expect.stringContaining(`${queue[2]}: Assign to`)]);
});
