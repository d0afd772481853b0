import { isoTime } from '../../src/shared/time';
import { KEY, serve } from './mock-server';

export { KEY };

const LEAD = 'lead@example.org';
const failure = (status, code, message) => ({ status, body: { error: true, code, message } });
const shown = (value) => [value ?? ''].flat().join(', ');
const edited = (list = [], { add = [], remove = [] } = {}) =>
  [...new Set([...list, ...add])].filter((each) => !remove.includes(each));
const choices = (names) => names.map((name) => ({ name, is_active: true }));

const STOCK_STATUSES = { NEW: true, CONFIRMED: true, IN_PROGRESS: true, RESOLVED: false, VERIFIED: false };

/**
 * A stock Bugzilla 5.0 on loopback: it heeds a key only as a parameter, caps pages in silence, and drops a moved
 * bug's groups. `products` gives, by name, what differs from a product with one version and one milestone.
 */
export async function mockBugzilla(initialBugs, options = {}) {
  const { pageCap = 1000, keyIn = 'query', statuses = STOCK_STATUSES, products = {}, listen } = options;
  const mock = {
    bugs: structuredClone(initialBugs),
    disabled: [],
    find: (id) => mock.bugs.find((bug) => bug.id === Number(id)),
    /** Changes a bug as a person would, with an entry in its history. Returns what changed. */
    edit(id, fields, who = 'someone@example.org') {
      const [bug, when] = [mock.find(id), isoTime(Date.now())];
      const changes = Object.entries(fields).flatMap(([field_name, value]) => {
        const [before, after] = [[bug[field_name] ?? []].flat(), [value ?? []].flat()];
        const [removed, added] = [edited(before, { remove: after }), edited(after, { remove: before })].map(shown);
        return removed === added || ['comments', 'history', 'flags'].includes(field_name)
          ? []
          : { field_name, removed, added };
      });
      if (changes.length > 0) bug.history = [...(bug.history ?? []), { when, who, changes }];
      Object.assign(bug, fields, { last_change_time: when });
      return Object.fromEntries(changes.map(({ field_name, ...change }) => [field_name, change]));
    },
    isWrite: ({ method }) => method === 'PUT',
  };
  const fieldsOf = ({ comments: _comments, history: _history, attachments: _files, ...fields }) => ({
    cc: [],
    groups: [],
    version: 'unspecified',
    ...fields,
  });

  /** An account's details come with its login. */
  const asAsked = (query) => (bug) => {
    const asked = query.get('include_fields').split(',');
    return Object.fromEntries(
      Object.entries(fieldsOf(bug)).filter(([name]) => asked.includes(name.replace('_detail', ''))),
    );
  };

  function productNamed(name) {
    const {
      versions = ['unspecified'],
      milestones = ['---'],
      hasNeedinfo,
      owner = 'nobody@example.org',
    } = products[name] ?? {};
    const components = [...new Set(mock.bugs.flatMap((bug) => (bug.product === name ? bug.component : [])))];
    const flag_types = { bug: choices(hasNeedinfo ? ['needinfo'] : []) };
    return {
      name,
      versions: choices(versions),
      milestones: choices(milestones),
      default_milestone: milestones[0],
      components: components.map((component) => ({ name: component, default_assigned_to: owner, flag_types })),
      owner,
    };
  }

  function update(bug, { comment, cc, keywords, dupe_of, reset_assigned_to, ...fields }) {
    const target = productNamed(fields.product ?? bug.product);
    const has = (list, name) => list.some((each) => each.name === name);
    if (fields.priority === 'P9') return failure(400, 51, "There is no priority named 'P9'.");
    if (fields.status && !(fields.status in statuses))
      return failure(400, 51, `There is no status named '${fields.status}'.`);
    if (fields.flags && !products[bug.product]?.hasNeedinfo)
      return failure(400, 1101, 'There is no flag type needinfo.');
    if (target.name !== bug.product) {
      if (!has(target.versions, fields.version ?? fieldsOf(bug).version))
        return failure(400, 51, 'There is no such version.');
      if (!has(target.milestones, fields.target_milestone ?? bug.target_milestone ?? '---'))
        return failure(400, 51, 'There is no such milestone.');
      fields.groups = [];
    }
    if (mock.ignoresWrites) return { body: { bugs: [{ id: bug.id, changes: {} }] } };
    const changes = mock.edit(
      bug.id,
      {
        ...fields,
        ...(cc && { cc: edited(bug.cc, cc) }),
        ...(keywords && { keywords: edited(bug.keywords, keywords) }),
        ...(reset_assigned_to && { assigned_to: target.owner }),
        ...(statuses[fields.status] && { resolution: '', dupe_of: null }),
        ...(dupe_of && { dupe_of, status: 'RESOLVED', resolution: 'DUPLICATE' }),
      },
      LEAD,
    );
    if (comment) bug.comments.push({ creator: LEAD, creation_time: bug.last_change_time, text: comment.body });
    return { body: { bugs: [{ id: bug.id, changes }] } };
  }

  function search(query, isVisible) {
    const [named, ids] = [query.getAll('product'), query.get('id')?.split(',').map(Number)];
    const bound = Number(query.get('v1'));
    const isInRange =
      { lessthan: (id) => id < bound, greaterthan: (id) => id > bound }[query.get('o1')] ?? (() => true);
    const found = mock.bugs
      .filter((bug) => isVisible(bug) && isInRange(bug.id) && (!ids || ids.includes(bug.id)))
      .filter((bug) => bug.last_change_time >= (query.get('last_change_time') ?? ''))
      .filter((bug) => named.length === 0 || named.includes([bug.product].flat()[0]))
      .sort((a, b) => (query.get('order') === 'bug_id DESC' ? b.id - a.id : a.id - b.id));
    return { body: { bugs: found.slice(0, Math.min(pageCap, Number(query.get('limit')))).map(asAsked(query)) } };
  }

  function answer({ method, path, query, headers, body }) {
    const key = {
      query: query.get('api_key'),
      bearer: headers.authorization?.replace('Bearer ', ''),
      header: headers['x-bugzilla-api-key'] ?? query.get('api_key'),
    }[keyIn];
    if (key && key !== KEY) return failure(400, 306, `The API key you specified is invalid: ${key}`);
    const isVisible = (bug) => key || !bug.groups?.length;
    const [, id, part] = /^\/rest\/bug(?:\/(\d+))?(?:\/(comment|history|attachment))?$/.exec(path) ?? [];
    if (path === '/rest/version') return { body: { version: '5.0.6' } };
    if (path === '/rest/user') {
      if (!key) return failure(401, 505, 'Logged-out users cannot use the "ids" argument.');
      return {
        body: { users: query.getAll('names').map((name) => ({ name, can_login: !mock.disabled.includes(name) })) },
      };
    }
    if (path === '/rest/product') {
      const names = query.has('names') ? query.getAll('names') : [...new Set(mock.bugs.map(({ product }) => product))];
      return { body: { products: names.map(productNamed) } };
    }
    if (path === '/rest/field/bug/bug_status')
      return { body: { fields: [{ values: Object.entries(statuses).map(([name, is_open]) => ({ name, is_open })) }] } };
    if (path === '/rest/bug') return search(query, isVisible);
    if (!id) return failure(404, 32614, 'A REST API resource was not found.');
    const bugs = [id, ...query.getAll('ids')].map(mock.find);
    if (bugs.includes(undefined)) return failure(404, 101, `Bug #${id} does not exist.`);
    if (!bugs.every(isVisible)) return failure(401, 102, `You are not authorized to access bug #${id}.`);
    const byId = (valueFor) => ({ body: { bugs: Object.fromEntries(bugs.map((bug) => [bug.id, valueFor(bug)])) } });
    if (part === 'comment') return byId(({ comments }) => ({ comments }));
    if (part === 'attachment') return byId(({ attachments = [] }) => attachments);
    if (part === 'history') return { body: { bugs: bugs.map((bug) => ({ id: bug.id, history: bug.history ?? [] })) } };
    if (method === 'PUT') return key ? update(bugs[0], body) : failure(401, 410, 'You must log in.');
    return { body: { bugs: bugs.map(asAsked(query)) } };
  }

  await serve(mock, answer, listen);
  return Object.assign(mock, { url: `${mock.origin}/` });
}
