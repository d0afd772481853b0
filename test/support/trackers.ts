import { range } from '../../src/shared/collections';
import { HOUR, isoTime } from '../../src/shared/time';
import { mockBugzilla } from './mock-bugzilla';
import { gitHubIssue, mockGitHub } from './mock-github';
import { EMAIL, mockJira } from './mock-jira';
import { accountIdOf, asCloud, jiraIssue, jiraResolution, jiraStatus, jiraTime, jiraUser } from './mock-jira-data';
import { KEY } from './mock-server';
import { NOBODY, restBug, START } from './planted';

const numbers = (count) => range(count).map((n) => n + 1);
/** Ada has fixed bug 1, and Bo bug 2. The rest are open, and with nobody. */
const fixerOf = (number) => ['ada', 'bo'][number - 1];
const textOf = (body) =>
  typeof body === 'string' ? body : (body.text ?? body.attrs?.text ?? body.content?.map(textOf).join('') ?? '\n');

const commentsOf = ({ events }) => events.filter(({ body }) => body);

/** The time of the last change, as each form of export gives it. */
const timeIn = (form, time) => (form === 'undated' ? undefined : form === 'days' ? time.slice(0, 10) : time);

function jiraExport(form, issues) {
  if (form === 'history') return JSON.stringify({ issues });
  if (form === 'comments') return JSON.stringify({ issues: issues.map(({ changelog: _, ...issue }) => issue) });
  const rows = issues.map(({ key, fields: { summary, status, resolution, priority, assignee, updated } }) => [
    ...[key, summary, status.name, resolution?.name, priority.name],
    ...[assignee?.name ?? assignee?.displayName, assignee?.accountId, timeIn(form, updated)],
  ]);
  return ['Issue key,Summary,Status,Resolution,Priority,Assignee,Assignee Id,Updated', ...rows, ''].join('\n');
}

function gitHubExport(form, issues) {
  const eventOf = ({ duplicateOf, ...event }) => ({ ...event, duplicateOf: duplicateOf && { number: duplicateOf } });
  return JSON.stringify(
    issues.map(({ duplicateOf: _, events, updatedAt, ...issue }) => ({
      ...issue,
      updatedAt: timeIn(form, updatedAt),
      timelineItems: form === 'history' ? events.map(eventOf) : undefined,
      comments: form === 'comments' ? commentsOf({ events }) : undefined,
    })),
  );
}

async function bugzilla(count, options) {
  const login = (name) => (name ? `${name}@example.org` : NOBODY);
  const fixed = (name) => name && { assigned_to: login(name), status: 'RESOLVED', resolution: 'FIXED' };
  const mock = await mockBugzilla(
    numbers(count).map((n) =>
      restBug(n, {
        creation_time: isoTime(START + n * HOUR),
        component: n === 1 ? 'Lid' : 'Spout',
        ...fixed(fixerOf(n)),
      }),
    ),
    options,
  );
  return {
    mock,
    access: { url: `${mock.url}show_bug.cgi?id=1`, apiKey: KEY },
    id: String,
    login,
    link: (n) => `${mock.url}show_bug.cgi?id=${n}`,
    isPage: ({ path, query }) => path === '/rest/bug' && query.has('v1'),
    rateLimit: { status: 429, headers: { 'Retry-After': '1' }, body: {} },
    retitle: (n, summary) => mock.edit(n, { summary }),
    assign: (n, name) => mock.edit(n, { assigned_to: login(name) }),
    close: (n) => mock.edit(n, { status: 'RESOLVED', resolution: 'FIXED' }),
    reopen: (n) => mock.edit(n, { status: 'NEW', resolution: '', dupe_of: null }),
    comment: (n, name, text) =>
      mock.edit(n, {
        comments: [...mock.find(n).comments, { creator: login(name), creation_time: isoTime(Date.now()), text }],
      }),
    remove: (n) => mock.bugs.splice(mock.bugs.indexOf(mock.find(n)), 1),
    holder: (n) => (mock.find(n).assigned_to === NOBODY ? null : mock.find(n).assigned_to.split('@')[0]),
    isOpen: (n) => !mock.find(n).resolution,
    comments: (n) =>
      mock
        .find(n)
        .comments.slice(1)
        .map(({ text }) => text),
    exportText: () => JSON.stringify({ bugs: mock.bugs }),
  };
}

async function jira(count, options) {
  const closed = { status: jiraStatus('Closed'), resolution: jiraResolution('Done') };
  const fixed = (name) => name && { assignee: jiraUser(name), ...closed, resolutiondate: jiraTime(Date.UTC(2024, 1)) };
  const issues = numbers(count).map((n) =>
    jiraIssue(n, { components: [{ name: n === 1 ? 'Lid' : 'Spout' }], ...fixed(fixerOf(n)) }),
  );
  const mock = await mockJira(issues, options);
  const id = (n) => `QU-${n}`;
  const fieldsOf = (n) => mock.find(id(n)).fields;
  return {
    mock,
    access: { url: `${mock.url}browse/QU-1`, apiKey: KEY, email: options.isCloud ? EMAIL : undefined },
    id,
    login: (name) => (name ? (options.isCloud ? accountIdOf(name) : name) : ''),
    link: (n) => `${mock.url}browse/${id(n)}`,
    isPage: ({ body }) => body?.fields?.includes?.('summary'),
    rateLimit: { status: 429, headers: { 'Retry-After': '1', 'RateLimit-Reason': 'jira-burst-based' } },
    retitle: (n, summary) => mock.edit(id(n), { summary }),
    assign: (n, name) => mock.edit(id(n), { assignee: jiraUser(name) ?? null }),
    close: (n, resolution = 'Done') => mock.edit(id(n), { ...closed, resolution: jiraResolution(resolution) }),
    prioritise: (n, name) => mock.edit(id(n), { priority: { name } }),
    reopen: (n) => mock.edit(id(n), { status: jiraStatus('To Do'), resolution: null }),
    comment: (n, name, comment) => mock.edit(id(n), { comment }, name),
    remove: (n) => mock.issues.splice(mock.issues.indexOf(mock.find(id(n))), 1),
    holder: (n) => fieldsOf(n).assignee?.name ?? null,
    isOpen: (n) => fieldsOf(n).status.statusCategory.key !== 'done',
    comments: (n) => fieldsOf(n).comment.comments.map(({ body }) => textOf(body)),
    exportText: (form = 'history', given = mock.issues) => jiraExport(form, options.isCloud ? asCloud(given) : given),
    resolutions: { FIXED: 'Done', WONTFIX: "Won't Do", DUPLICATE: 'Duplicate' },
    stateOf: (n) => ({
      native: mock.find(id(n)),
      resolution: fieldsOf(n).resolution?.name,
      original: fieldsOf(n).issuelinks[0]?.outwardIssue?.key,
      priority: fieldsOf(n).priority.name,
      watchers: mock.find(id(n)).watchers?.map(({ name }) => name) ?? [],
      comments: fieldsOf(n).comment.comments.map(({ author, body }) => ({ author: author.name, text: textOf(body) })),
    }),
    numberIn: ({ path, body }) => Number(/QU-(\d+)/.exec(body?.inwardIssue?.key ?? path)?.[1]),
    isRead: ({ query }) => query.get('fields')?.includes('summary'),
    isPreparation: ({ path }) => path.endsWith('/issueLink'),
  };
}

async function gitHub(count, options) {
  const closed = { state: 'CLOSED', stateReason: 'COMPLETED' };
  const fixed = (name) => name && { assignees: [name], ...closed, closedAt: isoTime(Date.UTC(2024, 1)) };
  const issues = numbers(count).map((n) =>
    gitHubIssue(n, { labels: [n === 1 ? 'area/Lid' : 'area/Spout'], ...fixed(fixerOf(n)) }),
  );
  const mock = await mockGitHub(issues, options);
  return {
    mock,
    access: { url: `${mock.url}issues/1`, apiKey: KEY },
    id: String,
    login: (name) => name ?? '',
    link: (n) => `${mock.url}issues/${n}`,
    isPage: ({ body }) => body?.variables?.size,
    rateLimit: {
      headers: { 'Retry-After': '1' },
      body: { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] },
    },
    retitle: (n, title) => mock.edit(n, { title }),
    assign: (n, name) => mock.edit(n, { assignees: name ? [name] : [] }),
    close: (n, reason = 'completed') =>
      mock.edit(n, { ...closed, stateReason: reason.toUpperCase().replace(' ', '_'), duplicateOf: undefined }),
    prioritise: (n) => mock.edit(n, {}),
    reopen: (n) => mock.edit(n, { state: 'OPEN', stateReason: 'REOPENED' }),
    comment: (n, name, comment) => mock.edit(n, { comment }, name),
    remove: (n) => mock.departed.set(n, 410) && mock.issues.splice(mock.issues.indexOf(mock.find(n)), 1),
    holder: (n) => mock.find(n).assignees[0] ?? null,
    isOpen: (n) => mock.find(n).state === 'OPEN',
    comments: (n) => commentsOf(mock.find(n)).map(({ body }) => body),
    exportText: (form = 'history', given = mock.issues) => gitHubExport(form, given),
    resolutions: { FIXED: 'completed', WONTFIX: 'not planned', DUPLICATE: 'duplicate' },
    stateOf: (n) => ({
      native: mock.find(n),
      resolution: mock.find(n).stateReason?.toLowerCase().replace('_', ' '),
      original: String(mock.find(n).duplicateOf),
      priority: null,
      watchers: [],
      comments: commentsOf(mock.find(n)).map(({ author, body }) => ({ author, text: body })),
    }),
    numberIn: ({ path, body }) => body?.variables?.number ?? Number(/issues\/(\d+)/.exec(path)?.[1]),
    isRead: ({ body }) => body?.query?.includes('timelineItems'),
    isPreparation: () => false,
  };
}

/** Each kind of server behind one set of controls: what people do to its bugs, and what it then holds. */
export const TRACKERS = [
  { name: 'Bugzilla', start: bugzilla },
  { name: 'Jira Cloud', start: (count, options) => jira(count, { ...options, isCloud: true }) },
  { name: 'Jira Data Center', start: (count, options) => jira(count, { ...options }) },
  { name: 'GitHub', start: gitHub },
];
