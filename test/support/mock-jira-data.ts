import { createHash } from 'node:crypto';

export const STATUSES = { 'To Do': 'new', 'In Progress': 'indeterminate', Closed: 'done', Done: 'done' };
export const RESOLUTIONS = { Done: '10000', "Won't Do": '10001', Duplicate: '10002' };

export const jiraTime = (time) => new Date(time).toISOString().replace('Z', '+0000');
export const accountIdOf = (name) => `712020:${createHash('md5').update(name).digest('hex')}`;
export const jiraUser = (name) =>
  name && { name, key: `JIRAUSER-${name}`, displayName: `${name[0].toUpperCase()}${name.slice(1)} Doe`, active: true };
export const jiraStatus = (name) => ({ name, statusCategory: { key: STATUSES[name] } });
export const jiraResolution = (name) => (name ? { id: RESOLUTIONS[name], name } : null);

/** An issue as Data Center gives it. */
export function jiraIssue(number, fields = {}) {
  const created = jiraTime(Date.UTC(2024, 0, 1) + number * 3_600_000);
  return {
    id: String(10_000 + number),
    key: `QU-${number}`,
    changelog: { histories: [] },
    fields: {
      summary: `Fault ${number}`,
      description: 'It fails.',
      issuetype: { name: 'Bug', subtask: false },
      status: jiraStatus('To Do'),
      resolution: null,
      priority: { name: 'P3' },
      assignee: null,
      reporter: jiraUser('rita'),
      components: [],
      fixVersions: [],
      labels: [],
      issuelinks: [],
      security: null,
      comment: { comments: [] },
      created,
      updated: created,
      ...fields,
    },
  };
}

const asDocument = (body) =>
  typeof body === 'string'
    ? { type: 'doc', version: 1, content: [{ type: 'paragraph', content: body ? [{ type: 'text', text: body }] : [] }] }
    : body;

/** The same as Cloud gives it: people by account id, and text as documents. */
export function asCloud(value, key = '') {
  if (key === 'description' || key === 'body') return asDocument(value);
  if (Array.isArray(value)) return value.map((each) => asCloud(each));
  if (!value || typeof value !== 'object') return value;
  if ('displayName' in value) {
    const { name, displayName, active } = value;
    return { accountId: accountIdOf(name), accountType: 'atlassian', displayName, active };
  }
  if (value.field === 'assignee') {
    const [from, to] = [value.from, value.to].map((each) => each && accountIdOf(each.replace('JIRAUSER-', '')));
    return { ...value, fieldId: 'assignee', from, to };
  }
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, asCloud(each, name)]));
}

const CLAUSES = [
  [/^project in \((.+)\)$/, (keys) => (issue) => JSON.parse(`[${keys}]`).includes(issue.key.split('-')[0])],
  [/^updated >= (\d+)$/, (time) => (issue) => Date.parse(issue.indexedAt ?? issue.fields.updated) >= Number(time)],
  [/^created < (\d+)$/, (time) => (issue) => Date.parse(issue.fields.created) < Number(time)],
  [/^statusCategory != Done$/, () => (issue) => issue.fields.status.statusCategory.key !== 'done'],
];

/** Runs the little JQL that the mock knows; null for any other, or for one with no filter. */
export function runJql(jql, issues) {
  const [filter, order] = jql.split(' ORDER BY ');
  const tests = filter.split(' AND ').map((clause) => {
    const [pattern, testFor] = CLAUSES.find(([each]) => each.test(clause)) ?? [];
    return testFor?.(pattern.exec(clause)[1]);
  });
  if (tests.includes(undefined) || order !== 'created DESC, key DESC') return null;
  return issues
    .filter((issue) => tests.every((test) => test(issue)))
    .sort((a, b) => Date.parse(b.fields.created) - Date.parse(a.fields.created) || b.id - a.id);
}
