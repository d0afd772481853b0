import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { github } from '../../src/main/trackers/github';
import { asMarkdown } from '../../src/main/trackers/github/applying';
import { range } from '../../src/shared/collections';
import { carriesText } from '../../src/shared/records';
import { linkedProject } from '../support/linked-project';
import { gitHubIssue, mockGitHub } from '../support/mock-github';
import { KEY } from '../support/mock-server';

const CLOSED = { state: 'CLOSED', stateReason: 'COMPLETED' };
const closedBy = (closer) => ({
  ...CLOSED,
  events: [{ __typename: 'ClosedEvent', createdAt: '2024-02-01T00:00:00Z', actor: 'cy', closer }],
});
const several = (count, fieldsOf = () => ({})) => range(count).map((n) => gitHubIssue(n + 1, fieldsOf(n + 1)));

async function setUp(issues, options) {
  const mock = await mockGitHub(issues, options);
  return { mock, project: linkedProject({ url: mock.url, apiKey: KEY }) };
}

test.each([
  'https://github.com/office/quill',
  'https://www.github.com/office/quill/issues/7#issuecomment-1',
  'https://github.com/office/quill.git',
  'https://api.github.com/repos/office/quill/issues',
])('%s is a page of the repository', (url) => {
  expect(github.locate(new URL(url))).toEqual({
    address: 'https://github.com/office/quill/',
    products: [],
    isSure: true,
  });
});

test("github.com's token goes to its interface's host and no other", async () => {
  const asked = [];
  const fetch = async (url) => asked.push(url) && Response.json({ message: 'Bad credentials' }, { status: 401 });
  await expect(
    linkedProject({ url: 'github.com/office/quill/issues/3', apiKey: KEY }, { fetch }).sync(),
  ).rejects.toThrow('refused the token');
  expect(asked).toEqual(['https://api.github.com/graphql']);
});

test('posted text shows as it was written, and is no mention, reference or command', () => {
  const pieces = [...'*_`[]()<>#@!~|\\&-+=/$a1. \n', 'GH-1', '&amp;', '@ada', '/close'];
  const flat = (node) =>
    node.type === 'text'
      ? node.value
      : ['root', 'paragraph'].includes(node.type)
        ? node.children.map(flat).join('')
        : node.type;
  const visible = (text) => text.replace(/[\s\u2060]/g, '');
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (typed) => {
      const text = typed.replace(/ +/g, ' ').trim();
      const posted = asMarkdown(text);
      expect(visible(flat(fromMarkdown(posted)))).toBe(visible(text));
      expect(posted).not.toMatch(/@\w|#\d|GH-\d|^\s*\//m);
      expect(carriesText(posted, text)).toBe(true);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a sync credits the closing pull request, and says if the token cannot see it', async () => {
  const issues = [
    gitHubIssue(1, { ...closedBy('bo'), assignees: ['ada'] }),
    gitHubIssue(2, { ...closedBy('copilot-swe-agent[bot]'), assignees: ['ada'] }),
  ];
  const { project } = await setUp(issues);
  await project.sync();
  expect([(await project.bug(1)).fixers, (await project.bug(2)).fixers]).toEqual([['bo'], ['ada']]);
  const hidden = await setUp(issues);
  hidden.mock.hidesPulls = true;
  expect(await hidden.project.sync()).toMatchObject({ bugs: 2, warnings: [expect.stringContaining('pull requests')] });
});

test('a page that times out is made smaller', async () => {
  const { project } = await setUp(several(40), { heaviestPage: 7 });
  expect(await project.sync()).toMatchObject({ bugs: 40, added: 40 });
});

test('a spent limit is waited out until its reset', async () => {
  const { mock, project } = await setUp(several(3));
  const headers = { 'X-RateLimit-Remaining': '0', 'X-RateLimit-Reset': String(Math.floor(Date.now() / 1000) + 1) };
  const limited = { headers, body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] } };
  mock.fault = ({ body }) =>
    body?.variables.size && Date.now() < headers['X-RateLimit-Reset'] * 1000 ? limited : undefined;
  expect(await project.sync()).toMatchObject({ bugs: 3 });
  expect(mock.requests.filter(({ body }) => body?.variables.size).length).toBeLessThan(3);
});

test('an older Enterprise Server is asked only for what it has', async () => {
  const { project } = await setUp(several(3), { isOlder: true });
  expect(await project.sync()).toMatchObject({ bugs: 3 });
  await project.decide(1, { kind: 'duplicate', of: '2' });
  expect(await project.send()).toEqual([expect.stringContaining('too old')]);
});

test('a transferred issue leaves triage, and a change that the list lags behind is found', async () => {
  const { mock, project } = await setUp(several(3));
  await project.sync();
  mock.departed.set(mock.issues.shift().number, 301);
  mock.lagging.set(2, mock.find(2).updatedAt);
  mock.edit(2, CLOSED);
  await project.sync();
  expect([await project.view('open'), (await project.bug(1)).goneAs]).toEqual([['3'], 'transferred']);
});

test('a move changes the label or the prefix that the component comes from, and no other', async () => {
  const { mock, project } = await setUp(
    several(4, (n) => ({ title: `net/${n % 2}: fault`, labels: ['bug', `area/${n % 2}`] })),
  );
  await project.sync();
  await project.decide(1, { kind: 'move', product: '', component: '0' });
  await project.send();
  await project.call('setComponentSource', { source: 'title' });
  await project.decide(2, { kind: 'move', product: '', component: 'net/1' });
  expect(await project.send()).toEqual(['sent']);
  expect(mock.issues.slice(0, 2)).toMatchObject([
    { title: 'net/1: fault', labels: ['bug', 'area/0'] },
    { title: 'net/1: fault', labels: ['bug', 'area/0'] },
  ]);
});

test('an assignment replaces the holder and keeps the others; what GitHub would drop or invent is refused', async () => {
  const { mock, project } = await setUp(
    several(4, (n) => ({ assignees: n === 1 ? ['ada', 'cy'] : [], author: n === 2 ? 'outsider' : 'bo' })),
  );
  await project.sync();
  await expect(project.decide(1, { kind: 'priority', value: 'P1' })).rejects.toThrow('GitHub');
  await project.decide(1, { kind: 'assign', login: 'bo' });
  await project.decide(2, { kind: 'assign', login: 'outsider' });
  await project.decide(3, { kind: 'labels', add: ['uii'] });
  expect(await project.send()).toEqual([
    'sent',
    expect.stringContaining('cannot be assigned'),
    expect.stringContaining('no label uii'),
  ]);
  expect([mock.find(1).assignees, mock.writes().length]).toEqual([['bo', 'cy'], 1]);
  mock.permission = 'READ';
  expect(await project.send()).toEqual(Array(2).fill(expect.stringContaining('may only comment')));
});
