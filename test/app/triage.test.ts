import { copyFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { DAY, isoTime } from '../../src/shared/time';
import { ADA, BO, CY, DI, later, plantedTracker, restBug, START } from '../support/planted';
import { loginsOf, newProject, projectWith } from '../support/project';

const tracker = plantedTracker();
const bug = (id) => tracker[id - 1];
const assign = (login) => ({ kind: 'assign', login });
const decisionsOn = async (project, id) => (await project.bug(id)).decisions.map(({ decision }) => decision);
const setPreferences = async (project, changes) =>
  project.call('setPreferences', { ...(await project.call('status')).project.preferences, ...changes });

describe('the queue', () => {
  test('a meeting holds what is new or changed since the last, in the lead’s products', async () => {
    const project = await projectWith([...tracker, restBug(253, { product: 'Other' })]);
    await setPreferences(project, { products: ['Quill'] });
    expect(await project.view('meeting')).toHaveLength(12);
    await project.call('finishMeeting');
    await project.importBugs([later(bug(241), {}), restBug(300)]);
    expect(await project.view('meeting')).toEqual(['300', '241']);
    expect(await project.view('backlog')).toHaveLength(11);
  });

  test('a default assignee’s bug is untriaged until accepted, and the lead can redefine that', async () => {
    const held = Array.from({ length: 10 }, (_, n) =>
      restBug(300 + n, { component: 'Lid', assigned_to: ADA, status: n > 0 ? 'ASSIGNED' : 'NEW' }),
    );
    const project = await projectWith([
      ...tracker.slice(0, 240),
      ...held,
      restBug(320, { assigned_to: BO, status: 'UNCONFIRMED' }),
      restBug(321, { assigned_to: CY }),
    ]);
    expect(await project.view('untriaged')).toEqual(['300']);
    await project.call('setDefaultAssignee', { product: 'Quill', component: 'Lid', login: null });
    await setPreferences(project, { untriagedStatuses: ['unconfirmed'], untriagedAccounts: [CY] });
    expect(await project.view('untriaged')).toEqual(['321', '320']);
  });

  test('filters, orders and searches', async () => {
    const project = await projectWith([
      restBug(1, { severity: 'blocker', summary: 'Café "lid" OR spout' }),
      restBug(2, { component: 'Lid' }),
      restBug(90, { severity: 'minor' }),
    ]);
    expect(await project.view('open', { order: 'severity' })).toEqual(['1', '2', '90']);
    expect(await project.view('open', { components: ['Lid'] })).toEqual(['2']);
    expect(await project.view('open', { severities: ['minor', 'blocker'], maxAgeDays: 7 })).toEqual(['90']);
    expect(await project.view('open', { search: 'cafe spo' })).toEqual(['1']);
    expect(await project.view('open', { search: '90' })).toEqual(['90']);
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'"\'*:^()-%; \0zOR') }), async (search) =>
        Array.isArray(await project.view('all', { search })),
      ),
      { seed: 1 },
    );
  });
});

describe('decisions', () => {
  test('undo and redo survive a restart, and a new step ends the redoing', async () => {
    const project = await projectWith(tracker);
    await project.decide(241, assign(ADA));
    await project.call('decide', {
      decisions: ['241', '242'].map((id) => ({ id, decision: assign('BO@example.org') })),
    });
    await project.call('undo');
    await project.call('openProject', { path: project.path });
    expect([await decisionsOn(project, 241), await decisionsOn(project, 242)]).toEqual([[assign(ADA)], []]);
    expect((await project.call('redo')).bugs).toEqual(['241', '242']);
    expect(await decisionsOn(project, 241)).toEqual([assign(BO)]);
    await project.call('undo');
    await project.decide(241, { kind: 'priority', value: 'P1' });
    await expect(project.call('redo')).rejects.toThrow('nothing to redo');
    expect(await decisionsOn(project, 241)).toEqual([assign(ADA), { kind: 'priority', value: 'P1' }]);
    expect((await project.call('log')).map(({ state }) => state)).toEqual(['done', 'dropped', 'done']);
  });

  test('a batch with one bad member records nothing', async () => {
    const project = await projectWith(tracker);
    await expect(
      project.call('decide', {
        decisions: [
          { id: '241', decision: assign(ADA) },
          { id: '242', decision: assign('adda') },
        ],
      }),
    ).rejects.toThrow('knows no one with the login adda');
    expect(await project.view('decided')).toEqual([]);
  });

  test('a re-import undoes none, and says which are applied, unapplied and in conflict', async () => {
    const project = await projectWith(tracker);
    for (const id of [241, 242, 243]) await project.decide(id, assign(ADA));
    const summary = await project.importBugs([
      later(bug(241), { assigned_to: ADA }),
      later(bug(242), { assigned_to: BO }),
      later(bug(243), { priority: 'P1' }),
    ]);
    expect(summary).toMatchObject({ unapplied: 1, conflicts: 1 });
    expect(await project.view('decided')).toEqual(['243', '242', '241']);
    expect((await project.bug(242)).decisions).toMatchObject([
      { decision: assign(ADA), state: 'conflict', standing: `The tracker has since set the assignee to ${BO}.` },
    ]);
    await project.decide(242, assign(ADA));
    expect(await project.view('conflicts')).toEqual([]);
  });

  test('a bug returns when its snooze ends, when it stirs, or when the reporter answers', async () => {
    const project = await projectWith(tracker);
    await project.decide(241, { kind: 'snooze', until: Date.now() + DAY });
    await project.decide(242, { kind: 'snooze', until: null });
    await project.decide(243, { kind: 'needinfo', text: 'Steps?' });
    await project.call('finishMeeting');
    expect(await project.view('snoozed')).toEqual(['242', '241']);
    const answer = { creator: bug(243).creator, creation_time: isoTime(START + 150 * DAY), text: 'Here.' };
    await project.importBugs([later(bug(242), {}), later(bug(243), { comments: [...bug(243).comments, answer] })]);
    expect(await project.view('meeting')).toEqual(['243', '242']);
    vi.setSystemTime(Date.now() + 2 * DAY);
    expect(await project.view('meeting').finally(vi.useRealTimers)).toEqual(['243', '242', '241']);
  });
});

describe('two leads', () => {
  async function twoCopies() {
    const [mine, theirs] = [await projectWith(tracker), newProject()];
    await mine.decide(241, assign(ADA));
    await mine.call('closeProject');
    copyFileSync(mine.path, theirs.path);
    for (const [project, name] of [
      [mine, 'Mel'],
      [theirs, 'Tam'],
    ]) {
      await project.call('openProject', { path: project.path });
      await project.call('setLeadName', { name });
    }
    return {
      mine,
      theirs,
      pull: () => mine.call('mergeProject', { path: theirs.path }),
      push: () => theirs.call('mergeProject', { path: mine.path }),
    };
  }

  test('a copy brings decisions, leave and rules once, under their author’s name, as one step', async () => {
    const { mine, theirs, pull } = await twoCopies();
    await theirs.decide(241, assign(BO));
    await theirs.call('setPerson', { login: CY, facts: { hasLeft: true } });
    await theirs.call('addRule', { effect: 'never', login: DI, keyword: 'kettle' });
    expect(await pull()).toEqual({ taken: 3, conflicts: 0 });
    expect((await mine.bug(241)).decisions).toMatchObject([{ decision: assign(BO), author: 'Tam' }]);
    expect(loginsOf(await mine.suggest(241)).filter((login) => [CY, DI].includes(login))).toEqual(
      bug(241).summary.concat(bug(241).comments[0].text).includes('kettle') ? [] : [DI],
    );
    expect(await pull()).toEqual({ taken: 0, conflicts: 0 });
    await mine.call('undo');
    expect(await decisionsOn(mine, 241)).toEqual([assign(ADA)]);
    expect(await pull()).toEqual({ taken: 3, conflicts: 0 });
  });

  test.each([
    ['ours', ADA],
    ['theirs', BO],
  ])('a disagreement is shown, and keeping %s settles both copies', async (keep, winner) => {
    const { mine, theirs, pull, push } = await twoCopies();
    for (const [project, login] of [
      [mine, ADA],
      [theirs, BO],
    ]) {
      await project.decide(242, assign(login));
      await project.decide(243, assign(CY));
    }
    expect(await pull()).toEqual({ taken: 0, conflicts: 1 });
    expect(await mine.view('conflicts')).toEqual(['242']);
    const [conflict] = await mine.call('mergeConflicts');
    expect(conflict).toMatchObject({
      bug: '242',
      ours: `Assign to ${ADA}`,
      theirs: `Assign to ${BO}`,
      theirAuthor: 'Tam',
    });
    await mine.call('resolveMergeConflict', { id: conflict.id, keep });
    expect((await push()).conflicts).toBe(0);
    expect([await decisionsOn(mine, 242), await decisionsOn(theirs, 242), await mine.view('conflicts')]).toEqual([
      [assign(winner)],
      [assign(winner)],
      [],
    ]);
  });

  test('an unsettled disagreement is not won by merging back', async () => {
    const { mine, theirs, pull, push } = await twoCopies();
    await mine.decide(242, assign(ADA));
    await theirs.decide(242, assign(BO));
    await pull();
    expect(await push()).toEqual({ taken: 0, conflicts: 1 });
  });

  test('a project of another tracker is refused', async () => {
    const [mine, other] = [
      await projectWith(tracker),
      await projectWith([restBug(1, { creation_time: '2005-05-05T00:00:00Z' })]),
    ];
    await expect(mine.call('mergeProject', { path: other.path })).rejects.toThrow('another tracker');
  });
});

describe('the team', () => {
  test('leave, rules and newcomers change a suggestion, which says so', async () => {
    const project = await projectWith(tracker, { train: true });
    expect(loginsOf(await project.suggest(241))[0]).toBe(ADA);
    await project.call('setPerson', { login: ADA, facts: { awayUntil: Date.now() + DAY } });
    await project.call('addRule', {
      effect: 'always',
      login: DI,
      keyword: bug(241).summary.split(' ')[1].toUpperCase(),
    });
    await project.call('addRule', { effect: 'never', login: BO, place: { product: '', component: 'general' } });
    await project.call('setPerson', {
      login: 'eve@example.org',
      facts: { name: 'Eve', areas: [{ product: 'Quill', component: 'General' }] },
    });
    const suggestion = await project.suggest(241);
    expect(loginsOf(suggestion)).toEqual([DI, CY, 'eve@example.org']);
    expect(suggestion.notes.join('\n')).toMatch(
      /Rule: Always di.*\nada.* is away until .*\nRule: Never bo.*\nEve is listed/,
    );
    for (let step = 0; step < 4; step++) await project.call('undo');
    expect(await project.suggest(241)).toMatchObject({ notes: [], candidates: [{ login: ADA }, {}, {}, {}] });
  });

  test('an alias is proposed, merged on the lead’s word, and parted again; a guess can be corrected', async () => {
    const named = (login) => ({ assigned_to: login, assigned_to_detail: { real_name: 'Ada North' } });
    const project = await projectWith(
      tracker.map((each) =>
        each.assigned_to === ADA ? { ...each, ...named(each.id < 100 ? 'an@old.example' : ADA) } : each,
      ),
    );
    const logins = async () => (await project.call('team')).members.map(({ login }) => login).sort();
    const [{ login, aliasOf }] = (await project.call('team')).aliasProposals;
    expect([login, aliasOf]).toEqual(['an@old.example', ADA]);
    await project.call('setPerson', { login, facts: { aliasOf } });
    expect(await logins()).toEqual([ADA, BO, CY, DI]);
    await project.call('setPerson', { login, facts: { aliasOf: login } });
    await project.call('setPerson', { login: BO, facts: { kind: 'placeholder' } });
    await project.importBugs([restBug(300)]);
    expect(await logins()).toEqual([ADA, login, CY, DI]);
    expect(loginsOf(await project.suggest(300))).not.toContain(BO);
  });

  test('load leaves out stale bugs; those of someone gone are listed; a one-person component shows', async () => {
    const held = [
      restBug(1000, { assigned_to: ADA, creation_time: isoTime(START) }),
      restBug(253, { assigned_to: ADA }),
    ];
    const project = await projectWith([
      ...tracker.map((each) => (each.owner === CY ? { ...each, component: 'Sky' } : each)),
      ...held,
    ]);
    await project.decide(241, assign(ADA));
    const { members, soleOwners } = await project.call('team');
    expect(members.find(({ login }) => login === ADA)).toMatchObject({ load: 2, stale: 1 });
    expect(soleOwners).toMatchObject([{ component: 'Sky', login: CY, share: 1 }]);
    await project.call('setPerson', { login: ADA, facts: { hasLeft: true } });
    expect(await project.view('inactive')).toEqual(['253', '241', '1000']);
  });
});

test('exports keep bug text as text, and restricted bugs out unless asked', async () => {
  const summary = '=HYPERLINK("http://example.org") <img src=x> [a](b)';
  const project = await projectWith([
    ...tracker,
    restBug(253, { summary }),
    restBug(254, { summary: 'Secret', groups: ['staff'] }),
  ]);
  await project.call('setTrackerUrl', { url: 'https://bugs.example.org/bz' });
  for (const id of [253, 254]) await project.decide(id, assign(ADA));
  const exported = async (format, options) => (await project.call('exportDecisions', { format, ...options })).text;
  expect(parse(await exported('csv'), { columns: true, bom: true })).toMatchObject([
    { id: '253', summary: `'${summary}`, login: ADA },
  ]);
  expect(await exported('minutes')).toContain('\\<img src=x\\> \\[a\\](b)');
  expect(await exported('minutes')).not.toContain('Secret');
  expect(JSON.parse(await exported('json', { includeRestricted: true })).map((row) => row.summary)).toEqual([
    summary,
    'Secret',
  ]);
  expect(await exported('links')).toBe(`${ADA}\thttps://bugs.example.org/bz/buglist.cgi?bug_id=253&tweak=1\n`);
  expect((await project.call('status')).project.nextExportUrl).toMatch(
    /^https:\/\/bugs.example.org\/bz\/buglist.cgi\?f1=delta_ts&o1=greaterthaneq&v1=2020-05-0\d&limit=0&product=Quill$/,
  );
});
