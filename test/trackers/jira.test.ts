import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { locate } from '../../src/main/trackers/jira/address';
import { asWikiText } from '../../src/main/trackers/jira/text';
import { range } from '../../src/shared/collections';
import { linkedProject } from '../support/linked-project';
import { mockJira } from '../support/mock-jira';
import { jiraIssue, jiraTime, jiraUser } from '../support/mock-jira-data';
import { KEY } from '../support/mock-server';
import { TRACKERS } from '../support/trackers';

test.each([
  ['https://quill.atlassian.net/browse/QU-7?focusedCommentId=1', 'https://quill.atlassian.net/', ['QU']],
  ['https://quill.atlassian.net/jira/software/c/projects/QU/boards/3', 'https://quill.atlassian.net/', ['QU']],
  ['https://quill.atlassian.net/jira/your-work', 'https://quill.atlassian.net/', []],
  ['https://example.org/jira/projects/INK/issues/INK-2?filter=allopenissues', 'https://example.org/jira/', ['INK']],
  ['https://example.org/jira/issues/?jql=project%20%3D%20INK%20ORDER%20BY%20key', 'https://example.org/jira/', ['INK']],
  ['https://jira.example.org/secure/RapidBoard.jspa?rapidView=4&projectKey=QU', 'https://jira.example.org/', ['QU']],
  ['https://api.atlassian.com/ex/jira/1a2b/rest/api/3/myself', 'https://api.atlassian.com/ex/jira/1a2b/', []],
])('%s is a page of %s', (url, address, products) => {
  expect(locate(new URL(url))).toMatchObject({ address, products });
});

test('posted text is no wiki markup and mentions nobody, and its links stay whole', () => {
  expect(asWikiText('[~ada] {code} *a* well-known !x.png! at https://example.org/_a_b?c\nh1. Why?')).toBe(
    '\\[\\~ada] \\{code} \\*a* well-known \\!x.png! at https://example.org/_a_b?c\n\u2060h1. Why?',
  );
});

describe.each(TRACKERS.filter(({ name }) => name.startsWith('Jira')))('$name', ({ name, start }) => {
  const isCloud = name === 'Jira Cloud';

  async function setUp(options = {}, count = 6) {
    const tracker = await start(count, options);
    return { tracker, mock: tracker.mock, project: linkedProject(tracker.access) };
  }

  test('a token that expires during a sync is an error, and moves no cursor', async () => {
    const { tracker, mock, project } = await setUp();
    await project.sync();
    tracker.retitle(3, 'Renamed');
    mock.fault = (request) => {
      if (tracker.isPage(request)) mock.token = 'another';
    };
    await expect(project.sync()).rejects.toThrow('refused the token');
    expect(await project.view('open')).toHaveLength(4);
    Object.assign(mock, { token: KEY, fault: () => undefined });
    expect(await project.sync()).toMatchObject({ updated: 1 });
  });

  test('a project that is hidden is an error, and a public one needs no token', async () => {
    const anonymous = { apiKey: undefined };
    await expect((await setUp()).project.sync({}, anonymous)).rejects.toThrow('no project QU');
    expect(await (await setUp({ isPublic: true })).project.sync({}, anonymous)).toMatchObject({ bugs: 6 });
  });

  test('pages through issues that were all filed in one minute', async () => {
    const { mock, project } = await setUp({ pageCap: 4 }, 30);
    for (const { fields } of mock.issues.slice(3, 26)) fields.created = jiraTime(Date.UTC(2024, 0, 1, 5));
    expect(await project.sync()).toMatchObject({ bugs: 30, added: 30 });
  });

  test('finds a change that the search has not indexed, and a move to another project', async () => {
    const { tracker, mock, project } = await setUp();
    await project.sync();
    await project.decide('QU-4', { kind: 'assign', login: tracker.login('ada') });
    mock.find('QU-3').indexedAt = mock.find('QU-3').fields.updated;
    tracker.retitle(3, 'Renamed');
    mock.edit('QU-4', {});
    Object.assign(mock.find('QU-4'), { key: 'INK-1', formerKey: 'QU-4' });
    expect(await project.sync()).toMatchObject({ added: 0, total: 6 });
    expect((await project.bug('QU-3')).summary).toBe('Renamed');
    expect([await project.send(), mock.find('INK-1').fields.assignee.name]).toEqual([['sent'], 'ada']);
  });

  test('a workflow with only Done takes a duplicate by its link, and never closes a refusal as done', async () => {
    const { tracker, project } = await setUp({ hasScreen: false });
    await project.sync();
    await project.decide('QU-3', { kind: 'close', resolution: "Won't Do", text: 'No.' });
    await project.decide('QU-4', { kind: 'duplicate', of: 'QU-5' });
    expect(await project.send()).toEqual([
      "failed: The workflow cannot close this issue as Won't Do, only as Done.",
      'sent',
    ]);
    expect([tracker.comments(3), (await project.bug('QU-4')).outcome, tracker.isOpen(5)]).toEqual([
      [],
      'duplicate',
      true,
    ]);
  });

  test('what the account or the interface cannot do fails with the reason', async () => {
    const { mock, project } = await setUp();
    mock.issues.push({ ...jiraIssue(9, { components: [{ name: 'Well' }] }), key: 'INK-1' });
    await project.sync({ products: ['qu', 'INK'] });
    Object.assign(mock, { mayTransition: false, editable: ['priority'] });
    await project.decide('QU-3', { kind: 'close', resolution: 'Done' });
    await project.decide('QU-4', { kind: 'labels', add: ['ui'] });
    await project.decide('QU-5', { kind: 'priority', value: 'P9' });
    await project.decide('QU-6', { kind: 'move', product: 'INK', component: 'Well' });
    const reasons = ['may not change the status', 'may not edit the labels', 'no priority named', 'only on its page'];
    expect(await project.send()).toEqual(reasons.map((reason) => expect.stringContaining(reason)));
  });

  test('joins a CSV that knows people by name alone', async () => {
    const { tracker, project } = await setUp();
    await project.importText(
      'Summary,Issue key,Status,Resolution,Assignee\nFault 1,QU-1,Closed,Done,Ada Doe\nOld,QU-99,Closed,Done,Ada Doe\n',
    );
    await project.sync();
    expect((await project.bug('QU-99')).fixers).toEqual([tracker.login('ada')]);
  });

  test('every request fits the types that are published for it', async () => {
    const { tracker, mock, project } = await setUp({ pageCap: 2 }, 8);
    for (const n of range(25)) tracker.comment(3, 'bo', `Note ${n}`);
    await project.sync();
    for (const [n, decision] of [
      [3, { kind: 'assign', login: tracker.login('ada') }],
      [3, { kind: 'cc', login: tracker.login('bo') }],
      [4, { kind: 'close', resolution: 'Done', text: 'Gone.' }],
      [5, { kind: 'duplicate', of: 'QU-3' }],
      [6, { kind: 'ask', login: tracker.login('bo') }],
      [7, { kind: 'move', product: '', component: 'Lid' }],
      [8, { kind: 'accept' }],
    ])
      await project.decide(tracker.id(n), decision);
    expect(new Set(await project.send())).toEqual(new Set(['sent']));
    // Data Center names a watcher by `username`, which these types have dropped.
    if (isCloud) await project.decide('QU-3', { kind: 'uncc', login: tracker.login('bo') });
    await project.sync();
    await project.send();

    const version = isCloud ? 3 : 2;
    const types = {
      'POST search': 'SearchForIssuesUsingJqlPost',
      'POST search/jql': 'SearchForIssuesUsingJqlEnhancedSearchPost',
      'POST changelog/bulkfetch': 'GetBulkChangelogs',
      'GET project/search': 'SearchProjects',
      'POST issueLink': 'LinkIssues',
      'GET issue': 'GetIssue',
      'PUT issue': 'EditIssue',
      'GET issue/editmeta': 'GetEditIssueMeta',
      'PUT issue/assignee': 'AssignIssue',
      'GET issue/comment': 'GetComments',
      'POST issue/comment': 'AddComment',
      'GET issue/transitions': 'GetTransitions',
      'POST issue/transitions': 'DoTransition',
      'GET issue/watchers': 'GetIssueWatchers',
      'POST issue/watchers': 'AddWatcher',
      'DELETE issue/watchers': 'RemoveWatcher',
    };
    const checks = mock.requests.flatMap(({ method, path, query, body }) => {
      const [, issueIdOrKey] = /\/issue\/([^/]+)/.exec(path) ?? [];
      const route = `${method} ${path.replace(/.*\/api\/\d\//, '').replace(`/${issueIdOrKey}`, '')}`;
      const asked = [...query].map(([key, value]) => [
        key,
        key === 'fields' ? value.split(',') : /^\d+$/.test(value) ? Number(value) : value,
      ]);
      // The published client takes a watcher and a comment's body under names of its own, and knows only Cloud's accounts.
      const sent =
        typeof body === 'string' ? { accountId: body } : route === 'POST issue/comment' ? { comment: body.body } : body;
      const request = {
        issueIdOrKey,
        ...Object.fromEntries(asked),
        ...(route === 'PUT issue/assignee' && { accountId: null }),
        ...sent,
      };
      if (JSON.stringify(request) === '{}') return [];
      return `(${JSON.stringify(request)}) satisfies Api.${types[route]};`;
    });
    const published = resolve(`node_modules/jira.js/dist/esm/types/version${version}/parameters/index.js`);
    const typeErrors = (lines) => {
      const file = project.write(
        'requests.ts',
        [`import type * as Api from ${JSON.stringify(published)};`, ...new Set(lines)].join('\n'),
      );
      const args = [
        resolve('node_modules/typescript/bin/tsc'),
        '--noEmit',
        '--strict',
        '--skipLibCheck',
        '--module',
        'preserve',
        file,
      ];
      return spawnSync(process.execPath, args, { cwd: project.folder, encoding: 'utf8' }).stdout.trim().split('\n');
    };
    expect(new Set(checks.map((line) => line.split('Api.')[1])).size).toBeGreaterThan(10);
    expect(typeErrors([...checks, '({ issueIdOrKey: "QU-1", planted: 1 }) satisfies Api.GetIssue;'])).toEqual([
      expect.stringContaining('planted'),
    ]);
  });
});

test('Cloud asks for the e-mail, and a renamed login on Data Center is assigned under its new name', async () => {
  const cloud = await mockJira([jiraIssue(1)], { isCloud: true });
  await expect(linkedProject({ url: cloud.url, apiKey: KEY }).sync()).rejects.toThrow("needs the account's e-mail");

  const { mock, access, holder } = await TRACKERS[2].start(4, {});
  const project = linkedProject(access);
  await project.sync();
  await project.decide('QU-3', { kind: 'assign', login: 'ada' });
  mock.people.push('ada.berg');
  mock.edit('QU-4', { reporter: { ...jiraUser('ada'), name: 'ada.berg' } });
  await project.sync();
  await project.send();
  expect(holder(3)).toBe('ada.berg');
});
