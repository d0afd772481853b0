import { describe, expect, test } from 'vitest';
import { range } from '../../src/shared/collections';
import { isoTime } from '../../src/shared/time';
import { CHANGED, closedNode, FILED, gitHub, jira, jiraFix, REPO } from '../support/exports';
import { restBug } from '../support/planted';
import { newProject, projectWith } from '../support/project';

const json = (value) => JSON.stringify(value, null, 1);
const warningsOf = async (...values) => {
  const project = newProject();
  return (await project.importPaths(...values.map((value, n) => project.write(`${n}.json`, json(value))))).warnings;
};

test('an import counts the files that it could not read', async () => {
  const project = newProject();
  expect(await project.importPaths(project.write('a', json([jira(1)])), project.write('b', '{'))).toMatchObject({
    bugs: 1,
    failed: 1,
  });
});

test('one page of a search is told from all of them', async () => {
  const [first, second] = [[jiraFix(1, 'ana')], [jira(2)]];
  expect(await warningsOf({ issues: first, total: 731 })).toEqual([expect.stringContaining('1 issue of the 731')]);
  expect(await warningsOf({ issues: first, nextPageToken: 'Cg5x' })).toEqual([expect.stringContaining('further page')]);
  expect(await warningsOf({ issues: first, total: 2 }, { issues: second, total: 2 })).toEqual([]);
  expect(await warningsOf({ issues: first, nextPageToken: 'Cg5x' }, { issues: second, isLast: true })).toEqual([]);
  expect(await warningsOf({ total_count: 40, items: [gitHub(1, { assignees: ['ana'] })] })).toEqual([
    expect.stringContaining('of the 40'),
  ]);
});

describe.each([JSON.stringify, json])("GitHub's other shapes (%#)", (write) => {
  const fixed = gitHub(1, { assignees: ['ana'], labels: ['good bug'] });
  const node = closedNode(1, {
    assignees: { nodes: [{ login: 'ana' }] },
    labels: { edges: [{ node: { name: 'good bug' } }] },
    comments: { totalCount: 0 },
  });
  const archived = {
    type: 'issue',
    url: `${REPO}/issues/1`,
    title: 'Fault',
    assignees: ['https://github.com/ana'],
    labels: [`${REPO}/labels/good%20bug`],
    created_at: FILED,
    closed_at: CHANGED,
  };

  test.each([
    ['slurped pages', [[fixed], []]],
    ['a search', { total_count: 1, items: [fixed] }],
    ['GraphQL', { data: { repository: { issues: { nodes: [node], pageInfo: { hasNextPage: false } } } } }],
    ['slurped GraphQL searches', [{ data: { search: { edges: [{ node }] } } }]],
    ['a bare connection', { issues: { nodes: [node] } }],
    ['a migration archive', [archived, { type: 'user', url: 'https://github.com/ana', login: 'ana' }]],
  ])('%s', async (_, value) => {
    const project = newProject();
    expect(await project.importText(write(value))).toMatchObject({ bugs: 1 });
    expect(await project.bug(1)).toMatchObject({ fixers: ['ana'], labels: 'good bug', url: `${REPO}/issues/1` });
  });
});

test.each([
  [
    'headings in another language',
    'Zusammenfassung,Vorgangsschlüssel,Status\nRand fehlt,QU-1,Offen\n',
    'another language',
  ],
  ['a news feed', '<rss><channel><item><title>Quill 2 is out</title></item></channel></rss>', 'not an export'],
  ['an empty news feed', '<rss><channel><title>News</title></channel></rss>', 'not an export'],
  ['two repositories', json([gitHub(1), gitHub(2, { repo: `${REPO}-docs` })]), 'export each by itself'],
  ['too many elements', `<bugzilla><bug>${'<a/>'.repeat(600_000)}</bug></bugzilla>`, '500,000 parts'],
  [
    'too many values',
    `{"id":1,"summary":"x"}\n{"id":2,"summary":"x","cc":[${'0,'.repeat(600_000)}0]}\n`,
    '500,000 parts',
  ],
  ['too many cells', `id,summary\n1,x${','.repeat(900_000)}\n`, '500,000 parts'],
])('a file with %s is refused with the cause', async (_, text, cause) => {
  await expect(newProject().importText(text)).rejects.toThrow(cause);
});

test("XML copied from a browser's window is read, remark and unescaped HTML included", async () => {
  const project = newProject();
  await project.importText(
    'Mit dieser XML-Datei sind anscheinend keine Style-Informationen verknüpft.\n<rss><channel><item><key>QU-1</key><summary>Lid</summary><description><p>It <b>sticks</b><br>badly.</p></description></item></channel></rss>',
  );
  expect(await project.bug('QU-1')).toMatchObject({ summary: 'Lid', description: 'It sticks\nbadly.' });
});

test.each([
  '17/Sept/24 9:26 AM',
  '17/sept./24 09:26',
  '17. September 2024 09:26',
  '17/сент./24 09:26',
  '17/9月/24 9:26',
])('%s is read', async (date) => {
  const project = newProject();
  await project.importText(`Summary,Issue key,Created\nLid,QU-1,${date}\n`);
  expect(isoTime((await project.bug('QU-1')).createdAt)).toBe('2024-09-17T09:26:00Z');
});

test("a CSV's Groups column restricts a bug, which then stays out of every export", async () => {
  const project = newProject();
  await project.importText(
    'Bug ID,Assignee,Summary,Groups\n1,ana,Lid sticks,[]\n2,nobody,Opens without a password,security\n',
  );
  await project.call('setTrackerUrl', { url: 'https://bugs.example.org/' });
  await project.decide(2, { kind: 'assign', login: 'ana' });
  expect([(await project.bug(1)).isRestricted, (await project.bug(2)).isRestricted]).toEqual([false, true]);
  for (const format of ['csv', 'json', 'minutes', 'links']) {
    const textOf = async (includeRestricted) =>
      (await project.call('exportDecisions', { format, includeRestricted })).text;
    expect(await textOf(false)).not.toMatch(/password|id=2/);
    expect(await textOf(true)).toMatch(/password|id=2/);
  }
});

test("an undated export is another tracker's if its shared ids are other bugs, and an empty one decides nothing", async () => {
  const project = await projectWith(range(6).map((n) => restBug(n + 1)));
  const csv = (rowOf) =>
    ['bug_id,product,short_desc', ...range(7).map((n) => `${n + 1},${rowOf(n + 1)}`), ''].join('\n');
  await expect(project.importText(csv((n) => `Kettle,Steam leaks ${n}`))).rejects.toThrow('another tracker');
  await expect(project.importText(json([jira(1)]))).rejects.toThrow('comes from Jira');
  expect(await project.importText(csv((n) => (n === 1 ? 'Ink,Moved and renamed' : `Quill,Fault ${n}`)))).toMatchObject({
    total: 7,
  });
  await project.importText('<bugzilla urlbase="https://kettle.example.org/"></bugzilla>');
  expect((await project.bug(2)).url).toBe(null);
});
