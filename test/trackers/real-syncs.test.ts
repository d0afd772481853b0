import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { beforeEach, expect, test } from 'vitest';
import { connect } from '../../src/main/store/sqlite';
import { listFiles, sourcesIn } from '../../src/main/trackers/sources';
import { linkedProject } from '../support/linked-project';
import { gitHubIssue, mockGitHub } from '../support/mock-github';
import { mockJira } from '../support/mock-jira';
import { KEY } from '../support/mock-server';
import { newProject } from '../support/project';
import { hasSharedData, NO_SHARED_DATA, sharedPath } from '../support/shared-data';

if (!hasSharedData) console.log(`Syncs of real trackers are skipped: ${NO_SHARED_DATA}.`);
beforeEach(({ skip }) => skip(!hasSharedData, NO_SHARED_DATA));

/** All that the mirror holds, apart from the order in which it came. */
function mirrorOf({ path }) {
  const db = connect(path);
  const rows = (sql) => db.prepare(sql).all();
  const mirror = {
    bugs: rows('select * from bug order by id').map(({ key: _, ...bug }) => bug),
    comments: rows('select id, position, author, at, isPrivate, text from comment join bug on key = bug order by 1, 2'),
    accounts: rows('select login, name, assigned, reported, commented, guessedKind from account order by 1'),
  };
  db.close();
  return mirror;
}

async function syncedFrom(mock) {
  const project = linkedProject({ url: mock.url, apiKey: KEY });
  await project.sync();
  return mirrorOf(project);
}

test('ZooKeeper, synced from Jira, is the project that its export gives', async () => {
  const archive = sharedPath('data/native/zookeeper-jira.tar.gz');
  const issues = [];
  for await (const { bytes } of sourcesIn(listFiles([archive])[0], () => {}))
    issues.push({ ...(await json(bytes)), changelog: { histories: [] } });
  const imported = newProject();
  await imported.importPaths(archive);
  const expected = mirrorOf(imported);
  expect(expected.bugs).toHaveLength(1827);
  expect(await syncedFrom(await mockJira(issues))).toEqual(expected);
});

test('Neovim, synced from GitHub, is the project that its export gives, with the fixers that its pull requests name', async () => {
  const REASONS = { FIXED: 'COMPLETED', WONTFIX: 'NOT_PLANNED', DUPLICATE: 'DUPLICATE' };
  const lines = gunzipSync(readFileSync(sharedPath('data/more/neovim.jsonl.gz')))
    .toString()
    .trim()
    .split('\n');
  const bugs = lines.map((line) => JSON.parse(line));
  const fixerOf = (bug) => (bug.resolution === 'FIXED' && bug.assigned_to !== 'nobody' ? bug.assigned_to : undefined);
  const issues = bugs.map(({ comments: [description, ...comments], ...bug }) =>
    gitHubIssue(bug.id, {
      ...{ title: bug.summary, body: description.text, author: bug.creator, labels: bug.keywords },
      ...{ createdAt: bug.creation_time, updatedAt: bug.last_change_time, closedAt: bug.cf_last_resolved },
      ...(bug.resolution && { state: 'CLOSED', stateReason: REASONS[bug.resolution] }),
      pulls: [fixerOf(bug) ?? []].flat(),
      events: comments.map(({ creator, creation_time, text }) => ({
        __typename: 'IssueComment',
        author: creator,
        createdAt: creation_time,
        body: text,
      })),
    }),
  );
  const exported = issues.map(({ events, pulls, ...issue }) => ({
    ...issue,
    milestone: null,
    timelineItems: events,
    closedByPullRequestsReferences: pulls.map((author) => ({ author })),
  }));
  const imported = newProject();
  await imported.importText(exported.map((issue) => JSON.stringify(issue)).join('\n'));
  const synced = await syncedFrom(await mockGitHub(issues));
  expect(synced).toEqual(mirrorOf(imported));
  expect(synced.bugs.filter(({ outcome, fixedBy }) => outcome === 'fixed' && fixedBy !== '[]')).toHaveLength(
    bugs.filter(fixerOf).length,
  );
});
