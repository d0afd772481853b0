import { z } from 'zod';
import {
  accountIdOf,
  asCloud,
  jiraResolution,
  jiraStatus,
  jiraTime,
  jiraUser,
  RESOLUTIONS,
  runJql,
} from './mock-jira-data';
import { KEY, serve } from './mock-server';

export const EMAIL = 'lead@example.org';

const inline = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('text'), text: z.string().min(1) }),
  z.strictObject({ type: z.literal('hardBreak') }),
  z.strictObject({
    type: z.literal('mention'),
    attrs: z.strictObject({ id: z.string(), text: z.string().optional() }),
  }),
]);
const documentSchema = z.strictObject({
  type: z.literal('doc'),
  version: z.literal(1),
  content: z.array(z.strictObject({ type: z.literal('paragraph'), content: z.array(inline) })),
});
const HISTORY_NAMES = { components: 'Component', fixVersions: 'Fix Version' };
const DUPLICATE = { id: '10002', name: 'Duplicate' };

const failure = (status, message) => ({ status, body: { errorMessages: [message], errors: {} } });
const DONE = { status: 204 };

/**
 * Jira Cloud or Data Center on loopback, the latter under a path. It caps pages, comments and history, lets its
 * search lag, serves a dead token as a stranger, and drops the comment of a transition.
 * Without `hasScreen`, its workflow can only close an issue as Done.
 */
export async function mockJira(
  initialIssues,
  { isCloud = false, pageCap = 100, hasScreen = true, isPublic = false, listen } = {},
) {
  const base = isCloud ? '' : '/jira';
  const mock = {
    issues: structuredClone(initialIssues),
    people: ['ada', 'bo', 'rita', 'lead'],
    editable: ['components', 'fixVersions', 'labels', 'priority'],
    mayTransition: true,
    ignoresWrites: false,
    token: KEY,
    find: (id) => mock.issues.find((issue) => [issue.id, issue.key, issue.formerKey].includes(String(id))),
    /** Changes an issue's fields as a person would, with an entry in its history. */
    edit(id, { comment, ...fields }, who = 'rita') {
      const [issue, created, author] = [mock.find(id), jiraTime(Date.now()), jiraUser(who)];
      const shown = (value) =>
        [value ?? []]
          .flat()
          .map((each) => each.name ?? each)
          .join(' ') || null;
      const items = Object.entries(fields).flatMap(([field, value]) => {
        const [before, names] = [
          issue.fields[field],
          { field: HISTORY_NAMES[field] ?? field, ...(isCloud && { fieldId: field }) },
        ];
        if (shown(before) === shown(value)) return [];
        return {
          ...names,
          from: before?.key ?? null,
          to: value?.key ?? null,
          fromString: shown(before),
          toString: shown(value),
        };
      });
      if (items.length > 0) issue.changelog.histories.push({ author, created, items });
      if (comment) issue.fields.comment.comments.push({ author, created, body: comment });
      Object.assign(issue.fields, fields, { updated: created });
      mock.onEdit?.(issue.id - 10_000);
    },
    isWrite: ({ method, path }) => method !== 'GET' && !/search|bulkfetch/.test(path),
  };
  const out = (body) => ({ body: isCloud ? asCloud(body) : body });
  const userFor = (id) => jiraUser(mock.people.find((name) => (isCloud ? accountIdOf(name) : name) === id));
  const write = (issue, fields) => void (mock.ignoresWrites || mock.edit(issue.id, fields, 'lead')) ?? DONE;

  function view(issue, fields = [], expand = [], cap = Number.POSITIVE_INFINITY) {
    const { comments } = issue.fields.comment;
    const { histories } = issue.changelog;
    const all = { ...issue.fields, comment: { comments: comments.slice(-cap), total: comments.length } };
    return {
      id: issue.id,
      key: issue.key,
      self: `${mock.url}rest/api/2/issue/${issue.id}`,
      fields: Object.fromEntries(Object.entries(all).filter(([name]) => fields.includes(name))),
      ...(expand.includes('changelog') && { changelog: { histories: histories.slice(-cap), total: histories.length } }),
    };
  }

  function search({ jql, fields, expand, maxResults = 50, startAt = 0, nextPageToken }, visible) {
    const found = runJql(jql, visible);
    if (!found) return failure(400, `Error in the JQL Query: ${jql}`);
    const start = isCloud ? Number(nextPageToken ?? 0) : startAt;
    const end = start + Math.min(maxResults, fields.length > 2 ? pageCap : 10 * pageCap);
    const issues = found.slice(start, end).map((issue) => view(issue, fields, expand, 20));
    return out(
      isCloud
        ? { issues, nextPageToken: end < found.length ? String(end) : undefined }
        : { issues, startAt, total: found.length },
    );
  }

  function histories({ issueIdsOrKeys, fieldIds, nextPageToken = '0' }) {
    if (issueIdsOrKeys.length > 1000 || fieldIds.length > 10) return failure(400, 'Too many issues or fields.');
    const all = issueIdsOrKeys.map(mock.find).flatMap(({ id, changelog }) =>
      changelog.histories.map((history) => ({
        issueId: id,
        changeHistories: [{ ...history, created: Date.parse(history.created) }],
      })),
    );
    const end = Number(nextPageToken) + 10 * pageCap;
    return out({
      issueChangeLogs: all.slice(Number(nextPageToken), end),
      nextPageToken: end < all.length ? String(end) : undefined,
    });
  }

  function transitionsOf({ fields }) {
    const resolution = { required: true, allowedValues: Object.keys(RESOLUTIONS).map(jiraResolution) };
    const all = [
      { id: '11', to: jiraStatus('To Do'), fields: {} },
      { id: '21', to: jiraStatus('In Progress'), fields: {} },
      hasScreen
        ? { id: '31', to: jiraStatus('Closed'), fields: { resolution } }
        : { id: '41', to: jiraStatus('Done'), fields: {} },
    ];
    return all.filter(({ to }) => mock.mayTransition && to.name !== fields.status.name);
  }

  function transition(issue, { transition: { id }, fields = {} }) {
    const step = transitionsOf(issue).find((each) => each.id === id);
    if (!step) return failure(400, `Transition id '${id}' is not valid for this issue.`);
    if (Boolean(fields.resolution) !== Boolean(step.fields.resolution))
      return failure(400, "Field 'resolution' is required, or is not on the appropriate screen.");
    const resolution = step.fields.resolution?.allowedValues.find((each) => each.id === fields.resolution.id);
    return write(issue, { status: step.to, resolution: resolution ?? jiraResolution(id === '41' && 'Done') });
  }

  function update(issue, operations) {
    const [[field, steps]] = Object.entries(operations);
    if (!mock.editable.includes(field)) return failure(400, `Field '${field}' cannot be set.`);
    if (steps.some(({ set }) => set?.name === 'P9'))
      return { status: 400, body: { errors: { priority: "There is no priority named 'P9'." } } };
    const apply = (value, { set, add, remove }) =>
      set ?? (add ? [...value, add] : value.filter((each) => (each.name ?? each) !== (remove.name ?? remove)));
    return write(issue, { [field]: steps.reduce(apply, issue.fields[field]) });
  }

  /** Watchers have no history, and do not count as a change. */
  function watch(issue, watchers) {
    if (mock.ignoresWrites) return DONE;
    issue.watchers = watchers;
    mock.onEdit?.(issue.id - 10_000);
    return DONE;
  }

  function answerOnIssue(issue, route, { query, body }) {
    const { comments } = issue.fields.comment;
    const start = Number(query.get('startAt'));
    const assignee = body?.[isCloud ? 'accountId' : 'name'];
    issue.watchers ??= [];
    const routes = {
      'GET ': () => out(view(issue, query.get('fields').split(','), query.getAll('expand'))),
      'PUT ': () => update(issue, body.update),
      'GET editmeta': () => out({ fields: Object.fromEntries(mock.editable.map((field) => [field, {}])) }),
      'GET comment': () =>
        out({
          comments: comments.slice(start, start + Math.min(pageCap, query.get('maxResults'))),
          total: comments.length,
        }),
      'POST comment': () =>
        (isCloud ? documentSchema : z.string()).safeParse(body.body).success
          ? write(issue, { comment: body.body })
          : failure(400, 'INVALID_INPUT'),
      'PUT assignee': () =>
        assignee === '-1' || userFor(assignee)
          ? write(issue, { assignee: userFor(assignee) ?? null })
          : failure(400, `User '${assignee}' cannot be assigned issues.`),
      'GET transitions': () =>
        out({
          transitions: transitionsOf(issue).map((each) =>
            query.has('expand') ? each : { ...each, fields: undefined },
          ),
        }),
      'POST transitions': () => transition(issue, body),
      'GET watchers': () => out({ watchers: issue.watchers }),
      'POST watchers': () =>
        userFor(body) ? watch(issue, [...issue.watchers, userFor(body)]) : failure(404, 'No such user.'),
      'DELETE watchers': () => {
        const { name } = userFor(query.get(isCloud ? 'accountId' : 'username'));
        return watch(
          issue,
          issue.watchers.filter((each) => each.name !== name),
        );
      },
    };
    return routes[route]?.() ?? failure(404, 'No such resource.');
  }

  function link({ type, inwardIssue, outwardIssue }) {
    const [duplicate, original] = [mock.find(inwardIssue.key), mock.find(outwardIssue.key)];
    if (!duplicate || !original || type.name !== DUPLICATE.name) return failure(404, 'Issue does not exist.');
    if (mock.ignoresWrites) return { status: 201 };
    duplicate.fields.issuelinks = [{ type: DUPLICATE, outwardIssue: { key: original.key } }];
    original.fields.issuelinks.push({ type: DUPLICATE, inwardIssue: { key: duplicate.key } });
    return { status: 201 };
  }

  function answer(request) {
    const { method, headers, body } = request;
    const [, version, path] = new RegExp(`^${base}/rest/api/([23])/(.*)`).exec(request.path) ?? [];
    if (path === 'serverInfo')
      return out({ baseUrl: mock.url.slice(0, -1), deploymentType: isCloud ? 'Cloud' : 'Server' });
    if (method !== 'GET' && headers['user-agent'].includes('Mozilla')) return failure(403, 'XSRF check failed');
    if (version !== (isCloud ? '3' : '2')) return { status: 404 };
    const isLoggedIn =
      headers.authorization === (isCloud ? `Basic ${btoa(`${EMAIL}:${mock.token}`)}` : `Bearer ${mock.token}`);
    const visible = mock.issues.filter(
      ({ fields, isHidden }) => !isHidden && (isLoggedIn || (isPublic && !fields.security)),
    );
    const projects = [...new Set(visible.map(({ key }) => key.split('-')[0]))].map((key) => ({ key }));
    if (path === 'myself') return isLoggedIn ? out(jiraUser('lead')) : { status: 401 };
    if (path === 'project') return out(projects);
    if (path === 'project/search' && isCloud) return out({ values: projects, isLast: true });
    if (path === 'search' && isCloud) return failure(410, 'The requested API has been removed.');
    if (path === (isCloud ? 'search/jql' : 'search')) return search(body, visible);
    if (path === 'changelog/bulkfetch' && isCloud) return histories(body);
    if (method !== 'GET' && !isLoggedIn) return failure(401, 'You must log in.');
    if (path === 'issueLinkType') return out({ issueLinkTypes: [{ id: '10000', name: 'Blocks' }, DUPLICATE] });
    if (path === 'issueLink') return link(body);
    const [, id, part = ''] = path.split('/');
    if (!visible.includes(mock.find(id)))
      return failure(404, 'Issue does not exist or you do not have permission to see it.');
    return answerOnIssue(mock.find(id), `${method} ${part}`, request);
  }

  await serve(mock, answer, listen);
  return Object.assign(mock, { url: `${mock.origin}${base}/` });
}
