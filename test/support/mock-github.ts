import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { getOrCreate } from '../../src/shared/collections';
import { isoTime } from '../../src/shared/time';
import { KEY, serve } from './mock-server';

const { buildSchema, execute, parse, validate, GraphQLError } = createRequire(import.meta.url)('graphql');

const PUBLISHED = readFileSync('node_modules/@octokit/graphql-schema/schema.graphql', 'utf8');
/** An Enterprise Server from before issue types and duplicates. */
const OLDER = PUBLISHED.replace(/ {2}""".{0,200}?"""\n {2}(issueType: IssueType|duplicateOf: \w+)\n/gs, (field) =>
  field.replace(/issueType:|duplicateOf:/, (name) => `former_${name}`),
);
const [schemas, documents, complaints] = [new Map(), new Map(), new Map()];
const schemaOf = (text) => getOrCreate(schemas, text, () => buildSchema(text, { assumeValid: true }));

const TYPE_OF = (name) => name.toLowerCase().replace(/(^|_)(\w)/g, (_, __, letter) => letter.toUpperCase());
const refusal = (type, message) => new GraphQLError(message, { extensions: { type } });
const failure = (status, message) => ({ status, body: { message, documentation_url: 'https://docs.example.org/' } });

export const account = (login) =>
  login && { __typename: login.endsWith('[bot]') ? 'Bot' : 'User', login: login.replace('[bot]', '') };

/** An issue as the mock keeps it. `events` are timeline items, with people as logins. */
export function gitHubIssue(number, fields = {}) {
  const createdAt = isoTime(Date.UTC(2024, 0, 1) + number * 3_600_000);
  const defaults = { title: `Fault ${number}`, body: 'It fails.', state: 'OPEN', stateReason: null, author: 'rita' };
  return { number, ...defaults, assignees: [], labels: [], events: [], createdAt, updatedAt: createdAt, ...fields };
}

/**
 * GitHub Enterprise on loopback. It executes the published GraphQL schema, counts points as GitHub does, times out on
 * pages over `heaviestPage`, and without push access answers that all went well.
 */
export async function mockGitHub(initialIssues, { isOlder = false, pageCap = 100, heaviestPage = 100, listen } = {}) {
  const schema = schemaOf(isOlder ? OLDER : PUBLISHED);
  const mock = {
    issues: structuredClone(initialIssues),
    /** By number, the status that REST gives for an issue that has left. */
    departed: new Map(),
    labels: ['bug', 'ui', ...new Set(initialIssues.flatMap(({ labels }) => labels))],
    milestones: ['1.0', '2.0'],
    outsiders: ['outsider'],
    permission: 'WRITE',
    ignoresWrites: false,
    token: KEY,
    points: 0,
    /** Issues whose last edit the lists do not show yet. */
    lagging: new Map(),
    find: (number) => mock.issues.find((issue) => issue.number === Number(number)),
    /** Changes an issue as a person would, with events on its timeline. */
    edit(number, { comment, ...fields }, actor = 'someone') {
      const [issue, createdAt] = [mock.find(number), isoTime(Date.now())];
      const log = (__typename, event) => issue.events.push({ __typename, createdAt, actor, ...event });
      const after = { ...issue, ...fields };
      for (const [list, name, on, off] of [
        ['assignees', 'assignee', 'AssignedEvent', 'UnassignedEvent'],
        ['labels', 'label', 'LabeledEvent', 'UnlabeledEvent'],
      ]) {
        for (const each of after[list]) if (!issue[list].includes(each)) log(on, { [name]: each });
        for (const each of issue[list]) if (!after[list].includes(each)) log(off, { [name]: each });
      }
      if (comment) log('IssueComment', { author: actor, body: comment });
      if (after.title !== issue.title)
        log('RenamedTitleEvent', { previousTitle: issue.title, currentTitle: after.title });
      if (after.milestone !== issue.milestone) log('MilestonedEvent', { milestoneTitle: after.milestone });
      if (after.state !== issue.state) {
        log(after.state === 'OPEN' ? 'ReopenedEvent' : 'ClosedEvent', {
          stateReason: after.stateReason,
          duplicateOf: after.duplicateOf,
        });
        issue.closedAt = after.state === 'OPEN' ? null : createdAt;
      }
      Object.assign(issue, fields, { updatedAt: createdAt });
      mock.onEdit?.(issue.number);
    },
    isWrite: ({ method, path }) => method !== 'GET' && path !== '/api/graphql',
  };
  let lookups = 0;

  function connection(all, { first, last, after }, nodeOf = (node) => node, cursorOf = (_, n) => String(n)) {
    if (!((first ?? last) <= 100)) throw refusal('EXCESSIVE_PAGINATION', 'Give first or last, of at most 100.');
    lookups++;
    const start = last
      ? Math.max(0, all.length - last)
      : after
        ? all.findIndex((each, n) => cursorOf(each, n) === after) + 1
        : 0;
    const page = all.slice(start, start + Math.min(first ?? last, pageCap));
    const endCursor = page.length > 0 ? cursorOf(page.at(-1), start + page.length - 1) : null;
    return {
      nodes: page.map(nodeOf),
      totalCount: all.length,
      pageInfo: { hasNextPage: start + page.length < all.length, endCursor },
    };
  }

  const pull = (author) => ({ __typename: 'PullRequest', merged: true, author: account(author) });
  const linkTo = (number) => ({ __typename: 'Issue', number, url: `${mock.url}issues/${number}` });

  const eventNode = ({ actor, author, assignee, label, closer, duplicateOf, ...event }) => ({
    ...event,
    actor: account(actor),
    author: account(author),
    assignee: account(assignee),
    label: { name: label },
    closer: () => {
      if (closer && mock.hidesPulls) throw refusal('FORBIDDEN', 'Resource not accessible by personal access token');
      return closer && pull(closer);
    },
    duplicateOf: duplicateOf && linkTo(duplicateOf),
  });

  const issueNode = ({ events, ...issue }) => ({
    ...issue,
    ...linkTo(issue.number),
    author: account(issue.author),
    milestone: issue.milestone && { title: issue.milestone },
    issueType: issue.type && { name: issue.type },
    stateReason: ({ enableDuplicate }) =>
      issue.stateReason === 'DUPLICATE' && !enableDuplicate ? 'NOT_PLANNED' : issue.stateReason,
    assignees: (args) => connection(issue.assignees, args, account),
    labels: (args) => connection(issue.labels, args, (name) => ({ name })),
    closedByPullRequestsReferences: (args) => connection(issue.pulls ?? [], args, pull),
    comments: (args) =>
      connection(
        events.filter(({ body }) => body),
        args,
        eventNode,
      ),
    timelineItems: (args) =>
      connection(
        events.filter(({ __typename }) => args.itemTypes.map(TYPE_OF).includes(__typename)),
        args,
        eventNode,
      ),
  });

  function repository({ owner, name }) {
    if (`${owner}/${name}` !== 'office/quill')
      throw refusal('NOT_FOUND', `Could not resolve to a Repository with the name '${owner}/${name}'.`);
    return {
      nameWithOwner: 'office/quill',
      url: mock.url.slice(0, -1),
      viewerPermission: mock.permission,
      milestones: (args) =>
        connection(mock.milestones, args, (title) => ({ title, number: mock.milestones.indexOf(title) + 1 })),
      issue({ number }) {
        if (!mock.find(number))
          throw refusal('NOT_FOUND', `Could not resolve to an Issue with the number of ${number}.`);
        return issueNode(mock.find(number));
      },
      issues({ states, filterBy, orderBy = { field: 'CREATED_AT', direction: 'ASC' }, ...args }) {
        const time = orderBy.field === 'UPDATED_AT' ? 'updatedAt' : 'createdAt';
        const found = mock.issues
          .filter(({ number, updatedAt }) => (mock.lagging.get(number) ?? updatedAt) >= (filterBy?.since ?? ''))
          .filter(({ state }) => !states || states.includes(state))
          .sort(
            (a, b) => (a[time].localeCompare(b[time]) || a.number - b.number) * (orderBy.direction === 'DESC' ? -1 : 1),
          );
        return connection(found, args, issueNode, ({ number }) => `issue:${number}`);
      },
    };
  }

  async function graph({ query, variables }) {
    if (variables.size > heaviestPage) return failure(502, 'Something went wrong while executing your query.');
    const document = getOrCreate(documents, query, () => parse(query));
    const invalid = getOrCreate(complaints, `${isOlder} ${query}`, () => validate(schema, document));
    if (invalid.length > 0) return { body: { errors: invalid } };
    lookups = 0;
    const rootValue = { viewer: { login: 'lead' }, repository };
    const { data, errors } = await execute({ schema, document, rootValue, variableValues: variables });
    // GitHub charges for the issues that a page could hold, and not for those that it does.
    mock.points += Math.max(1, Math.round(Math.max(lookups, 1 + 4 * (variables.size ?? 0)) / 100));
    return {
      body: {
        data,
        errors: errors?.map(({ message, path, extensions }) => ({ message, path, type: extensions.type })),
      },
    };
  }

  const restIssue = ({ number, title, assignees, labels }) => ({
    id: 9000 + number,
    number,
    title,
    assignees: assignees.map((login) => ({ login })),
    labels: labels.map((name) => ({ name })),
  });

  function changesFor(issue, route, name, body) {
    const without = (list, names) => list.filter((each) => !names.includes(each));
    if (route === 'POST assignees')
      return { assignees: [...new Set([...issue.assignees, ...without(body.assignees, mock.outsiders)])] };
    if (route === 'DELETE assignees') return { assignees: without(issue.assignees, body.assignees) };
    if (route === 'DELETE labels') return { labels: without(issue.labels, [name]) };
    if (route === 'POST labels') {
      mock.labels.push(...without(body.labels, mock.labels));
      return { labels: [...new Set([...issue.labels, ...body.labels])] };
    }
    const state = body.state?.toUpperCase() ?? issue.state;
    const reason = state === 'OPEN' ? 'reopened' : (body.state_reason ?? 'completed');
    return {
      title: body.title ?? issue.title,
      assignees: without(body.assignees ?? issue.assignees, mock.outsiders),
      milestone: mock.milestones[body.milestone - 1] ?? issue.milestone,
      // The reason is ignored unless the state changes.
      ...(state !== issue.state && {
        state,
        stateReason: reason.toUpperCase(),
        duplicateOf: body.duplicate_issue_id - 9000 || undefined,
      }),
    };
  }

  function rest({ method, path, body }) {
    const [kind, id, part = '', name] = path
      .replace('/api/v3/repos/office/quill/', '')
      .split('/')
      .map(decodeURIComponent);
    if (kind === 'assignees') return mock.outsiders.includes(id) ? failure(404, 'Not Found') : { status: 204 };
    if (kind === 'labels' && mock.labels.includes(id)) return { body: { name: id } };
    const issue = kind === 'issues' && mock.find(id);
    if (!issue)
      return {
        ...failure(mock.departed.get(Number(id)) ?? 404, 'Not Found'),
        headers: { Location: `${mock.origin}/elsewhere` },
      };
    if (body?.duplicate_issue_id && !mock.find(body.duplicate_issue_id - 9000))
      return failure(422, 'Validation Failed');
    if (mock.ignoresWrites) return { body: restIssue(issue) };
    if (part === 'comments') mock.edit(id, { comment: body.body }, 'lead');
    else if (method !== 'GET' && mock.permission !== 'READ')
      mock.edit(id, changesFor(issue, `${method} ${part}`, name, body), 'lead');
    return { body: restIssue(issue) };
  }

  function answer(request) {
    const { path, headers, body } = request;
    if (path === '/api/v3/meta') return { body: { verifiable_password_authentication: true } };
    if (!path.startsWith('/api/')) return { status: 404 };
    if (headers.authorization !== `Bearer ${mock.token}`) return failure(401, 'Bad credentials');
    if (!headers['user-agent']) return failure(403, 'Please make sure your request has a User-Agent header.');
    return path === '/api/graphql' ? graph(body) : rest(request);
  }

  await serve(mock, answer, listen);
  return Object.assign(mock, { url: `${mock.origin}/office/quill/` });
}
