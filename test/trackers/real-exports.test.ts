import { readFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { isoTime } from '../../src/shared/time';
import { loginsOf, newProject } from '../support/project';
import { hasSharedData, NO_SHARED_DATA, sharedPath } from '../support/shared-data';

if (!hasSharedData) console.log(`Real exports are skipped: ${NO_SHARED_DATA}.`);
beforeEach(({ skip }) => skip(!hasSharedData, NO_SHARED_DATA));

const expected = hasSharedData
  ? Object.entries(JSON.parse(readFileSync(sharedPath('samples/EXPECTED.json'), 'utf8')))
  : [];

for (const [name, { bugs, skipped = 0, first, first_assignee_name, first_comments, error_code }] of expected) {
  test(`${name} reads as expected`, async () => {
    const project = newProject();
    const importing = project.importPaths(sharedPath('samples', name));
    if (error_code) return expect(importing).rejects.toThrow(/error message/);
    expect(await importing).toMatchObject({ bugs, skipped });
    if (!first) return undefined;
    const bug = await project.bug(first.id);
    const { created, ...fields } = first;
    expect({ ...bug, assignee: bug.assignee || null }).toMatchObject(fields);
    if (created) expect(isoTime(bug.createdAt)).toBe(created);
    if (first_assignee_name) expect(new Map(bug.names).get(bug.assignee)).toBe(first_assignee_name);
    if (first_comments) expect(bug.comments.length + 1).toBe(first_comments);
    return undefined;
  });
}

test.each([
  ['cyrus-xml.tar.gz', 2066, 1871],
  ['eclipse-buglist.csv.gz', 10_000, 0],
  ['mozilla-rest.tar.gz', 1014, 0],
  ['zookeeper-jira.tar.gz', 1827, 0],
])('%s holds %i bugs', async (name, bugs, skipped) => {
  expect(await newProject().importPaths(sharedPath('data/native', name))).toMatchObject({ bugs, added: bugs, skipped });
});

test('qooxdoo: 9,252 bugs, no placeholder suggested, and two people called "info"', async () => {
  const project = newProject();
  expect(await project.importPaths(sharedPath('data/native/qooxdoo.xml.gz'))).toMatchObject({
    bugs: 9252,
    skipped: 18,
  });
  await project.run('startTraining');
  const ids = await project.view('untriaged');
  for (const model of ['recent', 'fusion']) {
    const suggested = new Set((await project.call('suggest', { ids, model, top: 100 })).flatMap(loginsOf));
    expect(suggested.size).toBeGreaterThan(4);
    expect(suggested).not.toContain('none');
  }
  const accounts = await project.call('accounts');
  expect(accounts.find(({ login }) => login === 'qooxdoo-bugs').kind).toBe('person');
  expect(
    accounts.filter(({ login, assigned }) => /^info\b/.test(login) && assigned > 20).map(({ assigned }) => assigned),
  ).toEqual([128, 23]);
});
