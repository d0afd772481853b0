import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Project } from '../../src/main/app/project';
import { updateModels } from '../../src/main/app/ranking/updating';
import { bestAssignment } from '../../src/main/app/triage/planning';
import { nodeHost } from '../../src/main/cli/node-host';
import { setSetting, write } from '../../src/main/store/settings';
import { ADA, BO, CY, DI, plantedTracker, restBug } from '../support/planted';
import { newProject, projectWith } from '../support/project';

const tracker = plantedTracker();

test('the app trains by itself, and can then filter by confidence', async () => {
  const project = newProject({ isInteractive: true });
  await project.importBugs([...tracker, restBug(253, { summary: 'It fails', description: '' })]);
  await vi.waitFor(
    async () => expect(await project.view('meeting', { grades: ['likely', 'guess'] })).toContain('253'),
    60_000,
  );
  await vi.waitFor(async () => expect(await project.view('meeting', { grades: ['sure'] })).toContain('241'), 60_000);
  expect(await project.view('meeting', { suits: DI, grades: ['sure'] })).toEqual(
    expect.arrayContaining(['244', '248']),
  );
  expect(await project.suggest(253)).toMatchObject({ model: 'fusion', isConfident: false });
});

describe('planning', () => {
  test('the solver matches brute force', () => {
    const people = [ADA, BO, CY];
    const options = fc.array(
      fc
        .subarray(people)
        .chain((some) =>
          fc.tuple(
            ...some.map((login) => fc.integer({ min: 1, max: 9 }).map((probability) => ({ login, probability }))),
          ),
        ),
      { maxLength: 5 },
    );
    const best = ([first, ...rest], room) =>
      first
        ? Math.max(
            best(rest, room),
            ...first
              .filter(({ login }) => room[login] > 0)
              .map(({ login, probability }) => probability + best(rest, { ...room, [login]: room[login] - 1 })),
          )
        : 0;
    fc.assert(
      fc.property(options, fc.record(Object.fromEntries(people.map((login) => [login, fc.nat(2)]))), (bugs, room) => {
        const chosen = bestAssignment(bugs, (login) => room[login]);
        for (const login of people)
          expect(chosen.filter((each) => each === login).length).toBeLessThanOrEqual(room[login]);
        expect(
          chosen.reduce(
            (total, login, n) => total + (bugs[n].find((each) => each.login === login)?.probability ?? 0),
            0,
          ),
        ).toBe(best(bugs, room));
      }),
      { seed: 1 },
    );
  });

  test('a plan keeps within capacity and leaves out what is not confident', async () => {
    const project = await projectWith([...tracker, restBug(253, { summary: 'It fails', description: '' })], {
      train: true,
    });
    await project.call('setPerson', { login: ADA, facts: { capacity: 1 } });
    const plan = await project.call('plan', { ids: await project.view('meeting') });
    expect(plan.filter(({ login }) => login === ADA)).toHaveLength(1);
    expect(plan.filter(({ login }) => login === BO).length).toBeGreaterThan(1);
    expect(plan.find(({ id }) => id === '253')).toMatchObject({ login: null, reason: 'No confident suggestion' });
    const [unsure] = await project.call('plan', { ids: ['253'], includeUnsure: true });
    expect(unsure).toMatchObject({ login: unsure.candidates[0].login, reason: null });
  });
});

test('a near copy is a likely duplicate, and a misfiled bug gets its likely component', async () => {
  const filed = tracker.map((each) => ({ ...each, component: each.owner.slice(0, 2) }));
  filed[240].summary += ' hisses loudly overnight';
  const project = await projectWith(
    [...filed, { ...filed[240], id: 253, component: 'bo', creator: 'rae@example.org' }],
    { train: true },
  );
  const { similar, component } = await project.call('related', { id: '253' });
  expect(similar[0]).toMatchObject({ id: '241', isLikelyDuplicate: true });
  expect(component).toEqual({ product: 'Quill', component: 'ad' });
  expect((await project.call('related', { id: '242' })).component).toBeNull();
});

test('where the export has history, a bug is sent where others like it were moved', async () => {
  const resolving = {
    when: '2020-06-01T00:00:00Z',
    changes: [{ field_name: 'status', removed: 'NEW', added: 'RESOLVED' }],
  };
  const moveOf = ({ cf_last_resolved: when }) => ({
    when,
    changes: [{ field_name: 'component', removed: 'General', added: 'Kitchen' }],
  });
  const project = await projectWith(
    tracker.map((bug) =>
      bug.owner === ADA && bug.resolution
        ? { ...bug, component: 'Kitchen', history: [moveOf(bug)] }
        : { ...bug, history: bug.resolution ? [resolving] : [] },
    ),
    { train: true },
  );
  expect((await project.call('related', { id: '241' })).component).toEqual({ product: 'Quill', component: 'Kitchen' });
  expect((await project.call('related', { id: '242' })).component).toBeNull();
});

describe('with three copies of one report', () => {
  const text = { summary: 'Glacier moraine slides overnight', description: 'The crevasse opens under the serac.' };
  const copies = [253, 254, 255].map((id) => restBug(id, { ...text, creator: `user${id}@example.org` }));
  const update = (project) =>
    updateModels(project, { signal: new AbortController().signal, onProgress() {}, onNotice() {} });
  function opened({ path, folder }) {
    const project = new Project(path, { ...nodeHost('.', false), dataFolder: folder }, {}, { mayCreate: false });
    onTestFinished(() => project.close());
    return project;
  }

  test('copies share a group in the forecasts, and a plan never closes one on a guess', async () => {
    const project = await projectWith([...tracker, ...copies]);
    const core = opened(project);
    await update(core);
    const grouped = "select id from forecast join bug on key = forecast.bug where duplicateGroup = '253' order by id";
    expect(core.db.prepare(grouped).pluck().all()).toEqual(['253', '254', '255']);
    expect((await project.suggest(254)).next).toMatchObject({ kind: 'duplicate', id: '253', grade: 'guess' });
    await project.decide(241, { kind: 'close', resolution: 'INVALID' });
    const plan = await project.call('plan', { ids: ['3', '241', '242', '254'], steps: true, includeUnsure: true });
    expect(plan.map(({ step, reason }) => step?.kind ?? reason)).toEqual([
      'Already decided or closed',
      'Already decided or closed',
      'assign',
      'assign',
    ]);
  });

  test('an import during training leaves the model due, and one of other features is retrained before it ranks', async () => {
    const project = await projectWith(tracker);
    const core = opened(project);
    const { jobId } = await project.call('startTraining');
    await vi.waitFor(
      async () => expect((await project.call('status')).jobs.at(-1).progress.stage).not.toBe('Starting'),
      { timeout: 30_000, interval: 1 },
    );
    // What an import does, but at once.
    write(core.db, (revision) => setSetting(core.db, 'historyRevision', revision));
    await project.app.finishJob(jobId);
    expect([await update(core), await update(core)]).toEqual([{ trained: ['fusion'] }, { trained: [] }]);
    core.db.exec("update model set version = 1, settings = '{}'");
    expect(await project.suggest(241)).toMatchObject({ model: 'fusion', next: { login: ADA } });
  });

  test('a ruled bug is sure, and in the filter for that, at any target', async () => {
    const project = await projectWith([...tracker, ...copies]);
    await project.call('setPreferences', {
      ...(await project.call('status')).project.preferences,
      targetPrecision: 0.99,
    });
    await project.call('addRule', { effect: 'always', login: BO, keyword: 'glacier' });
    await update(opened(project));
    expect(await project.view('meeting', { grades: ['sure'] })).toEqual(expect.arrayContaining(['253', '254', '255']));
  });
});
