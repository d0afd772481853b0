import { expect, onTestFinished, test, vi } from 'vitest';
import { calendarDay, DAY, startOfDay } from '../../src/shared/time';
import { ADA, BO, CY, DI, plantedTracker, restBug } from '../support/planted';
import { loginsOf, projectWith } from '../support/project';

const GENERAL = { product: 'Quill', component: 'General' };
const TODAY = startOfDay(calendarDay(Date.now()));
const memberOf = async (project, login) => (await project.call('people', { logins: [login] }))[0];

function travel(days) {
  vi.useFakeTimers({ toFake: ['Date'], now: TODAY + (days + 0.5) * DAY });
  onTestFinished(() => vi.useRealTimers());
}

test('a leave keeps someone out of the suggestions from its first day until they are back', async () => {
  const project = await projectWith(plantedTracker());
  await project.call('setPerson', { login: ADA, facts: { awayFrom: TODAY + 3 * DAY, awayUntil: TODAY + 6 * DAY } });
  const isSuggested = [];
  for (const days of [0, 4, 7]) {
    travel(days);
    isSuggested.push(loginsOf(await project.suggest(241)).includes(ADA));
  }
  expect(isSuggested).toEqual([true, false, true]);
});

test('a leave that names no first day starts now, whatever an earlier one said', async () => {
  const project = await projectWith(plantedTracker());
  await project.call('setPerson', { login: ADA, facts: { awayFrom: TODAY + 30 * DAY, awayUntil: TODAY + 40 * DAY } });
  await project.call('setPerson', { login: ADA, facts: { awayUntil: TODAY + 3 * DAY } });
  expect(loginsOf(await project.suggest(241))).not.toContain(ADA);
});

test('a rota passes a component on, and the next person stands in for one who is away', async () => {
  const project = await projectWith(plantedTracker());
  const rota = { others: [CY, DI], startsAt: TODAY + DAY, days: 7 };
  await project.call('addRule', { effect: 'always', login: BO, place: GENERAL, rota });
  await project.call('setPerson', { login: DI, facts: { awayFrom: TODAY + 14 * DAY, awayUntil: TODAY + 18 * DAY } });
  const turns = [];
  for (const days of [0, 2, 9, 16, 20, 23]) {
    travel(days);
    const [{ onDuty }] = (await project.call('team')).rules;
    if (onDuty) expect(loginsOf(await project.suggest(241))[0]).toBe(onDuty);
    turns.push(onDuty);
  }
  expect(turns).toEqual([null, BO, CY, BO, DI, BO]);
});

test('what was said of an account goes to the person that it turns out to be', async () => {
  const project = await projectWith(plantedTracker());
  const facts = { awayUntil: TODAY + 5 * DAY, capacity: 3, areas: [GENERAL] };
  await project.call('setPerson', { login: ADA, facts });
  await project.call('setPerson', { login: ADA, facts: { aliasOf: BO } });
  expect(await memberOf(project, BO)).toMatchObject({ facts, aliases: [ADA] });
  expect((await project.call('team')).members.map(({ login }) => login)).not.toContain(ADA);
  expect(loginsOf(await project.suggest(241)).filter((login) => [ADA, BO].includes(login))).toEqual([]);

  await project.call('setPerson', { login: BO, facts: { awayUntil: null } });
  expect(loginsOf(await project.suggest(241)).filter((login) => [ADA, BO].includes(login))).toEqual([BO]);
});

test('a known login in another letter case is the same person', async () => {
  const project = await projectWith(plantedTracker());
  expect(await project.call('findPerson', { login: ADA.toUpperCase() })).toMatchObject({ login: ADA });
  expect(await project.call('findPerson', { login: 'eve@example.org' })).toBeNull();
  await project.call('setPerson', { login: ADA.toUpperCase(), facts: { areas: [GENERAL] } });
  expect((await project.call('team')).members.map(({ login }) => login).sort()).toEqual([ADA, BO, CY, DI]);
});

test('input that makes no sense is refused in plain words, and is not logged', async () => {
  const project = await projectWith(plantedTracker());
  const before = await project.call('log');
  for (const [facts, message] of [
    [{ capacity: 99_999 }, 'The capacity must be at most 10,000.'],
    [{ capacity: 1.5 }, 'The capacity must be a whole number.'],
    [{ name: ' ' }, 'The name must not be empty.'],
    [{ kind: 'cat' }, 'The kind must be one of: person, placeholder, bot.'],
    [{ awayUntil: TODAY - DAY }, 'The day that they are back must be in the future.'],
    [{ awayFrom: TODAY + DAY }, 'A leave needs the day that they are back.'],
    [
      { awayFrom: TODAY + 9 * DAY, awayUntil: TODAY + 2 * DAY },
      'A leave must start before the day that they are back.',
    ],
  ])
    await expect(project.call('setPerson', { login: ADA, facts })).rejects.toThrow(new RegExp(`^${message}$`));
  await expect(project.call('addRule', { effect: 'never', login: ADA })).rejects.toThrow('A rule needs a component');
  expect(await project.call('log')).toEqual(before);
});

test('someone who is suggested is on the team, though they have fixed nothing', async () => {
  const outsider = 'eve@example.org';
  const project = await projectWith([...plantedTracker(), restBug(253, { creator: outsider })]);
  const team = async () => (await project.call('team')).members.map(({ login }) => login);
  expect(await team()).not.toContain(outsider);
  await project.call('addRule', { effect: 'always', login: outsider, place: GENERAL });
  await project.run('startUpdate');
  expect(await team()).toContain(outsider);
});

test('the bugs that suit someone are all that have them in the first five, their best first', async () => {
  const bugs = plantedTracker();
  const project = await projectWith(bugs);
  await project.run('startUpdate');
  const owners = (await project.view('untriaged', { suits: CY })).map((id) => bugs[id - 1].owner);
  expect(owners).toHaveLength(12);
  expect(owners.slice(0, 3)).toEqual([CY, CY, CY]);
});

test('on a tracker without components, nobody has an area or is the one whom it rests on', async () => {
  const bugs = plantedTracker({ fixed: 30, open: 1, areas: { [ADA]: ['kettle'] } });
  const project = await projectWith(bugs.map((bug) => ({ ...bug, product: '', component: '' })));
  expect(await project.call('team')).toMatchObject({ members: [{ login: ADA, areas: [] }], soleOwners: [] });
});
