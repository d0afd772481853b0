// Past two megabytes a file is parsed on another thread, and a new project's text is indexed in batches.
import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { range } from '../../src/shared/collections';
import { closedNode, gitHub, jiraFix, pull, REPO, user } from '../support/exports';
import { jsonLines, restBug } from '../support/planted';
import { newProject } from '../support/project';

const PADDING = `${' '.repeat(99_999)}\n`.repeat(21);
const named = (id, real_name) => restBug(id, { assigned_to: 'info', assigned_to_detail: { real_name } });
const RICH = {
  ...named(3, 'Bo Berg'),
  ...{ keywords: ['ui'], dupe_of: 1, target_milestone: 'M1', type: 'defect', groups: ['staff'], cc: ['cy'] },
  attachments: [{ file_name: 'a.diff', is_patch: true, creator: 'cy' }],
  history: [
    { when: '2020-02-01T00:00:00Z', who: 'cy', changes: [{ field_name: 'priority', removed: 'P1', added: 'P3' }] },
  ],
};

test.each([
  [
    'Bugzilla',
    [named(1, 'Ana Ruiz'), restBug(2, { comments: [{ creator: 'bo', text: 'Seen.', is_private: true }] }), RICH],
  ],
  [
    'Jira',
    [jiraFix(1, user('ana', { active: false }), { resolution: [10_000, 'Tehty'], resolutiondate: '2024-03-18 09:00' })],
  ],
  [
    'GitHub',
    [
      gitHub(1, { assignees: ['ana', 'bo'] }),
      closedNode(2, { closedByPullRequestsReferences: [pull('cy')] }),
      gitHub(3, { pull_request: { url: 'x' } }),
    ],
  ],
])('a large %s export reads as a small one does', async (_, bugs) => {
  async function readingOf(text) {
    const project = newProject();
    const summary = await project.importText(text);
    return [summary, await Promise.all((await project.view('all')).map(project.bug)), await project.call('accounts')];
  }
  expect(await readingOf(jsonLines(bugs) + PADDING)).toEqual(await readingOf(jsonLines(bugs)));
});

test('in a large archive a bad file costs only itself, and a cut-off one gives nothing', async () => {
  const files = {
    a: `${jsonLines([gitHub(7), gitHub(8, { repo: `${REPO}-docs` }), ...range(3000).map((n) => gitHub(n + 9))])}${PADDING}`,
    b: `${jsonLines([gitHub(2)])}{"number":`,
    c: jsonLines([gitHub(1)]),
  };
  const project = newProject();
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    level: 0,
  });
  expect(await project.importText(zip)).toMatchObject({ total: 1, failed: 2 });
  await expect(
    project.importText(gzipSync(jsonLines([gitHub(2)]) + PADDING, { level: 0 }).subarray(0, -50)),
  ).rejects.toThrow('cut short');
});

test('text that was indexed early is found, unless its file failed or a later one replaced it', async () => {
  const long = (first) =>
    jsonLines(range(13).map((n) => restBug(first + n, { description: `word${first + n}x ${'.'.repeat(1_000_000)}` })));
  const renamed = jsonLines([restBug(2, { description: 'Kettle', last_change_time: '2021-01-01T00:00:00Z' })]);
  async function found(texts) {
    const project = newProject();
    await project.importPaths(...texts.map((text, n) => project.write(`${n}.json`, text)));
    return Promise.all(['word2x', 'word13x', 'word21x', 'kettle'].map((search) => project.view('all', { search })));
  }
  expect(await found([long(1), `${long(21)}{"id":`])).toEqual([['2'], ['13'], [], []]);
  expect(await found([long(1), renamed])).toEqual([[], ['13'], [], ['2']]);
});
