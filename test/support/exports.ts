// Single bugs as each tracker exports them.
export const [FILED, CHANGED, LATER] = ['2024-03-04T09:00:00Z', '2024-03-18T09:00:00Z', '2024-04-22T09:00:00Z'];
export const [JIRA, REPO] = ['https://jira.example.org/', 'https://github.com/office/quill'];

export const user = (name, more = {}) => ({ name, key: name, displayName: name, active: true, ...more });

/** `status` is a name and a category; `resolution` is an id and a name. */
export function jira(
  number,
  { assignee = null, status = ['To Do', 'new'], resolution, key = `QU-${number}`, ...fields } = {},
) {
  return {
    id: String(10_000 + number),
    key,
    self: `${JIRA}rest/api/2/issue/${10_000 + number}`,
    fields: {
      summary: `Fault ${number}`,
      description: 'It fails.',
      issuetype: { name: 'Bug', subtask: false },
      status: { name: status[0], statusCategory: { key: status[1] } },
      resolution: resolution ? { id: String(resolution[0]), name: resolution[1] } : null,
      assignee: typeof assignee === 'string' ? user(assignee) : assignee,
      reporter: user('rita'),
      created: FILED,
      updated: CHANGED,
      ...fields,
    },
  };
}

export const jiraFix = (number, assignee, fields = {}) =>
  jira(number, { assignee, status: ['Done', 'done'], resolution: [10_000, 'Done'], ...fields });

/** A REST issue. An assignee is a login or a whole account. */
export function gitHub(
  number,
  { assignees = [], labels = [], isClosed = assignees.length > 0, repo = REPO, ...fields } = {},
) {
  return {
    number,
    html_url: `${repo}/issues/${number}`,
    title: `Fault ${number}`,
    body: 'It fails.',
    state: isClosed ? 'closed' : 'open',
    state_reason: isClosed ? 'completed' : null,
    user: { login: 'rita', type: 'User' },
    assignees: assignees.map((each) => (typeof each === 'string' ? { login: each, type: 'User' } : each)),
    labels: labels.map((name) => ({ name })),
    comments: 0,
    created_at: FILED,
    updated_at: CHANGED,
    closed_at: isClosed ? CHANGED : null,
    ...fields,
  };
}

/** A closed issue as GraphQL gives it. */
export const closedNode = (number, fields) => ({
  number,
  url: `${REPO}/issues/${number}`,
  title: `Fault ${number}`,
  state: 'CLOSED',
  stateReason: 'COMPLETED',
  createdAt: FILED,
  closedAt: CHANGED,
  ...fields,
});

export const pull = (login, state = 'MERGED') => ({
  __typename: 'PullRequest',
  state,
  author: { __typename: 'User', login },
});
