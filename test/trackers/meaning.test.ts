import { describe, expect, test } from 'vitest';
import { labelByName, resolutionByName } from '../../src/main/history/term-words';
import { MIGRATIONS, migrate } from '../../src/main/store/migrations';
import { connect } from '../../src/main/store/sqlite';
import { range } from '../../src/shared/collections';
import { CHANGED, closedNode, gitHub, JIRA, jira, jiraFix, LATER, pull, REPO, user } from '../support/exports';
import { restBug } from '../support/planted';
import { loginsOf, newProject } from '../support/project';

async function projectOf(...exports) {
  const project = newProject();
  const load = (content) => project.importText(JSON.stringify(content));
  const summaries = [];
  for (const content of exports) summaries.push(await load(content));
  return {
    ...project,
    load,
    summary: summaries.at(-1),
    shown: (field, ...ids) => Promise.all(ids.map(async (id) => (await project.bug(id))[field])),
    offered: async (id) => loginsOf(await project.suggest(id, { top: 100 })).sort(),
  };
}

const fixedBy = (id, name, real_name = '', fields = {}) =>
  restBug(id, {
    assigned_to: `${name}@example.org`,
    assigned_to_detail: { real_name },
    status: 'RESOLVED',
    resolution: 'FIXED',
    ...fields,
  });

test.each(
  Object.entries({
    fixed:
      'CODE_FIX, Delivered, Implemented, Erledigt, Terminé, Concluído, Готово, 已完成, 完了, Fixed in trunk, CURRENTRELEASE',
    declined:
      "WILL_NOT_FIX, Won’t Fix, WontFix, Not Fixed, No Fix Needed, Cancelled, WORKSFORME, NOT_ECLIPSE, Wird nicht erledigt, Ne sera pas fait, No se hará, 不予修复, 対応しない, Can't reproduce",
    duplicate: 'DUPLICATE, Duplikat, Doublon, Closed as duplicate, 重复',
    null: 'Lane Seven, Prefix, Notified, Feature',
  }).flatMap(([reading, names]) => names.split(', ').map((name) => [name, reading])),
)('the resolution %s reads as %s', (name, reading) => {
  expect(String(resolutionByName(name))).toBe(reading);
});

test('only a label that is wholly about the outcome gives one', () => {
  const labels = [
    'lifecycle/rotten',
    'Resolution-By Design',
    '*duplicate',
    'status: won’t fix',
    'never-stale',
    'area/invalid',
    'possible duplicate',
  ];
  expect(labels.map(labelByName)).toEqual([
    'declined',
    'declined',
    'duplicate',
    'declined',
    'nothing',
    'nothing',
    'nothing',
  ]);
});

describe('what counts as fixed', () => {
  test("a stock id speaks where Jira's language is unknown, and a known name outweighs it", async () => {
    const closed = (n, name, resolution) => jira(n, { assignee: name, status: ['Valmis', 'done'], resolution });
    const project = await projectOf([
      closed(1, 'ana', [10_000, 'Tehty']),
      closed(2, 'bo', [10_001, 'Hylätty']),
      closed(3, 'cy', [1, 'Rejected']),
      jira(4),
    ]);
    expect(await project.shown('outcome', 'QU-1', 'QU-2', 'QU-3', 'QU-4')).toEqual([
      'fixed',
      'declined',
      'declined',
      'open',
    ]);
    expect(await project.offered('QU-4')).toEqual(['ana']);
  });

  test("the category says what is open, and a status's refusal outweighs a blank or automatic resolution", async () => {
    const project = await projectOf([
      jira(1, { status: ['Dev Done', 'indeterminate'], resolution: [1, 'Fixed'] }),
      jira(2, { status: ['Shipped', 'done'] }),
      jira(3, { status: ["Won't Do", 'done'] }),
      jiraFix(4, 'bo', { status: ['Cancelled', 'done'] }),
    ]);
    expect(await project.shown('outcome', 'QU-1', 'QU-2', 'QU-3', 'QU-4')).toEqual([
      'open',
      'fixed',
      'declined',
      'declined',
    ]);
    expect(await project.view('untriaged')).toEqual(['QU-1']);
  });

  test('an unknown resolution is named and teaches nothing, until the lead corrects it, which can be undone', async () => {
    const project = await projectOf([
      jiraFix(1, 'ana'),
      jiraFix(2, 'bo', { resolution: [10_731, 'Lane Seven'] }),
      jira(3),
    ]);
    expect(project.summary.warnings).toEqual([expect.stringContaining('"Lane Seven" (1 bug)')]);
    expect((await project.call('meaning')).terms).toContainEqual({
      kind: 'resolution',
      name: 'Lane Seven',
      bugs: 1,
      reading: 'unknown',
      isCorrected: false,
    });
    expect(await project.offered('QU-3')).toEqual(['ana']);
    await expect(project.call('setTerm', { kind: 'resolution', name: 'Lane Six', reading: 'fixed' })).rejects.toThrow(
      'No bug',
    );
    await project.call('setTerm', { kind: 'resolution', name: 'lane seven', reading: 'fixed' });
    await project.load([jira(4)]);
    expect(await project.offered('QU-3')).toEqual(['ana', 'bo']);
    await project.call('undo');
    expect(await project.offered('QU-3')).toEqual(['ana']);
  });

  test('on GitHub a label says why an issue closed, unless a pull request closed it', async () => {
    const labelled = ['bug', 'stale', 'duplicate', 'wontfix'].map((label, n) =>
      gitHub(n + 1, { assignees: ['bo'], labels: [label] }),
    );
    const fixed = closedNode(5, { labels: [{ name: 'stale' }], closedByPullRequestsReferences: [pull('ana')] });
    const project = await projectOf([...labelled, fixed, gitHub(6, { labels: ['stale'] })]);
    expect(await project.shown('outcome', 1, 2, 3, 4, 5, 6)).toEqual([
      'fixed',
      'declined',
      'duplicate',
      'declined',
      'fixed',
      'open',
    ]);
  });
});

describe('who fixed it', () => {
  test("on GitHub, the closing pull request's author, or else every assignee who is a person", async () => {
    const closing = (closer) => ({
      nodes: [{ __typename: 'ClosedEvent', createdAt: CHANGED, actor: { login: 'merger' }, closer }],
    });
    const project = await projectOf([
      gitHub(1, { assignees: ['ana', 'bo'] }),
      closedNode(2, { timelineItems: closing(pull('cy')) }),
      closedNode(3, { timelineItems: closing({ __typename: 'Commit', author: { user: { login: 'di' } } }) }),
      closedNode(4, {
        assignees: [{ login: 'ana' }],
        closedByPullRequestsReferences: { nodes: [pull('ed', 'CLOSED'), pull('cy')] },
      }),
      gitHub(5, { assignees: [{ login: 'Helper', type: 'Bot' }, 'ghost', { login: 'app/tidy', is_bot: true }] }),
      gitHub(6),
    ]);
    expect(await project.shown('fixers', 1, 2, 3, 4, 5)).toEqual([['ana', 'bo'], ['cy'], ['di'], ['cy'], []]);
    expect(await project.offered(6)).toEqual(['ana', 'bo', 'cy', 'di']);
  });

  test('a deactivated account keeps its credit and is not suggested, whatever an older export says later', async () => {
    const older = [jiraFix(1, 'ana'), jiraFix(2, 'bo'), jira(3)];
    const project = await projectOf(older, [jiraFix(4, user('bo', { active: false }), { updated: LATER })], older);
    expect([await project.offered('QU-3'), await project.shown('fixers', 'QU-2')]).toEqual([['ana'], [['bo']]]);
  });

  test.each([
    ['Data Center', user('aruiz', { key: 'JIRAUSER1', displayName: 'Ana Ruiz' }), { name: 'aberg' }, 'aberg'],
    ['Cloud', { accountId: '712020:0a1b', displayName: 'Ana Ruiz' }, {}, '712020:0a1b'],
  ])('a rename on Jira %s leaves one person, in whatever order the exports come', async (_, before, change, login) => {
    const exports = [
      [jiraFix(1, before)],
      [jiraFix(2, { ...before, ...change, displayName: 'Ana Berg' }, { updated: LATER }), jira(3)],
    ];
    for (const order of [exports, exports.toReversed()])
      expect((await (await projectOf(...order)).call('team')).members).toMatchObject([{ login, name: 'Ana Berg' }]);
  });

  test("numbered logins are people, and teams' addresses are not", async () => {
    const note = { creator: 'kernel-maint@example.org', creation_time: CHANGED, text: 'Seen here.' };
    const project = await projectOf([
      ...[['dev12'], ['dev-7'], ['dev.patel', 'Dev Patel'], ['ana-bugs', 'Ana Ruiz']].map((who, n) =>
        fixedBy(n + 1, ...who),
      ),
      fixedBy(5, 'print-bugs', 'Quill Printing'),
      fixedBy(6, 'ui-team', 'UI Team', { creator: 'ui-team@example.org' }),
      fixedBy(7, 'kernel-maint', '', { comments: [note] }),
      restBug(8, { assigned_to: 'ui-team@example.org' }),
      restBug(9, { assigned_to: 'dev12@example.org' }),
    ]);
    expect((await project.offered(8)).map((login) => login.split('@')[0])).toEqual([
      'ana-bugs',
      'dev-7',
      'dev.patel',
      'dev12',
    ]);
    expect(await project.view('untriaged')).toEqual(['8']);
  });
});

describe('what is one bug, and where', () => {
  test('a moved Jira issue stays one bug, with its decision, whatever an older export says later', async () => {
    const project = await projectOf([jira(7)]);
    await project.decide('QU-7', { kind: 'unassigned' });
    await project.load([jira(7, { key: 'INK-3', updated: LATER })]);
    await project.load([jira(7)]);
    expect([await project.view('all'), await project.view('parked')]).toEqual([['INK-3'], ['INK-3']]);
  });

  test('epics and sub-tasks stay out of triage, unless the lead says otherwise', async () => {
    const types = [
      { name: 'Bug' },
      { name: 'Epic' },
      { name: 'Saga', hierarchyLevel: 2 },
      { name: 'Defect', subtask: true },
    ];
    const project = await projectOf(types.map((issuetype, n) => jira(n + 1, { issuetype })));
    expect(await project.view('untriaged')).toEqual(['QU-1']);
    await project.call('setTerm', { kind: 'type', name: 'Defect', reading: 'work' });
    expect((await project.view('untriaged')).sort()).toEqual(['QU-1', 'QU-4']);
  });

  test.each([
    [(n) => ({ labels: [`kind/${n}`, `area/${n % 2 ? 'lid' : 'spout'}`] }), ['lid', 'spout']],
    [(n) => ({ labels: [`priority: P${n % 2}`, `A-${n % 2 ? 'lid' : 'spout'}`] }), ['lid', 'spout']],
    [(n) => ({ title: n % 2 ? 'proposal: net/http, os: faster' : 'cmd/go: crash' }), ['net/http', 'cmd/go']],
    [(n) => ({ title: n % 2 ? '[BUG] Lid sticks' : 'Feature: oil', labels: [`status/${n % 2}`] }), [null, null]],
  ])("GitHub's component is guessed from labels or titles (%#)", async (fieldsOf, components) => {
    const project = await projectOf(range(6).map((n) => gitHub(n + 1, fieldsOf(n + 1))));
    expect(await project.shown('component', 1, 2)).toEqual(components);
  });

  test.each([
    [[jiraFix(1, 'ana'), jira(2)], 'QU-2', `${JIRA}browse/QU-2`, `${JIRA}issues/?jql=key+in+%28QU-2%29`],
    [[gitHub(1, { assignees: ['ana'] }), gitHub(2)], 2, `${REPO}/issues/2`, `${REPO}/issues/2`],
    [
      [1, 2].map((n) => gitHub(n, { assignees: n === 1 ? ['ana'] : [], repo: 'https://code.example.org/a/b' })),
      2,
      'https://code.example.org/a/b/issues/2',
      'https://code.example.org/a/b/issues/2',
    ],
  ])("links are the tracker's own (%#)", async (bugs, id, page, link) => {
    const project = await projectOf(bugs);
    await project.decide(id, { kind: 'assign', login: 'ana' });
    expect([
      ...(await project.shown('url', id)),
      (await project.call('exportDecisions', { format: 'links' })).text,
    ]).toEqual([page, `ana\t${link}\n`]);
  });
});

test.each([
  [
    'Jira',
    ['QU-1', 'QU', 'Closed', 'Erledigt', ''],
    ['QU-2', 'QU', 'Cancelled', 'Done', ''],
    ['QU-3', 'QU', 'Reopened', 'Fixed', ''],
  ],
  [
    'GitHub',
    ['1', null, 'CLOSED', 'FIXED', 'area/lid'],
    ['2', null, 'CLOSED', 'FIXED', 'stale'],
    ['3', null, 'OPEN', '', ''],
  ],
])('a %s project of format 1 gets the meaning when it opens', async (name, ...rows) => {
  const project = newProject();
  const db = connect(project.path);
  migrate(db, MIGRATIONS.slice(0, 1));
  const insert = db.prepare(
    "insert into bug (id, product, status, resolution, labels, summary, assignee, createdAt, isOpen) values (?, ?, ?, ?, ?, 'Fault', 'ana', 1, ?)",
  );
  for (const row of rows) insert.run(...row, Number(row[3] === ''));
  db.close();
  await project.call('openProject', { path: project.path });
  const bugs = await Promise.all(rows.map(([id]) => project.bug(id)));
  expect(bugs.map(({ outcome }) => outcome)).toEqual(['fixed', 'declined', 'open']);
  expect([(await project.call('status')).project.trackerName, await project.view('open')]).toEqual([
    name,
    [rows[2][0]],
  ]);
});
