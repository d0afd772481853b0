import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { isoTime } from '../../src/shared/time';

export const KEY = 'pretend-key-123';

const failure = (status, code, message) => ({ status, body: { error: true, code, message } });

/** A stock Bugzilla 5.0 on loopback: it heeds a key only as a parameter, and caps pages in silence. */
export async function mockBugzilla(initialBugs, { pageCap = 1000, keyIn = 'query' } = {}) {
  const mock = {
    bugs: structuredClone(initialBugs),
    requests: [],
    /** Called for each request; it may answer in the server's place, or with 'drop' or 'drop after'. */
    fault: () => undefined,
    find: (id) => mock.bugs.find((bug) => bug.id === Number(id)),
    edit: (id, changes) => Object.assign(mock.find(id), changes, { last_change_time: isoTime(Date.now()) }),
    puts: () => mock.requests.filter(({ method }) => method === 'PUT'),
  };
  const fieldsOf = ({ comments: _comments, history: _history, ...fields }) => fields;

  function update(bug, { comment, cc, dupe_of, ...fields }) {
    if (fields.priority === 'P9') return failure(400, 51, "There is no priority named 'P9'.");
    const changes = Object.fromEntries(
      Object.entries(fields)
        .filter(([name, added]) => bug[name] !== added)
        .map(([name, added]) => [name, { removed: bug[name], added }]),
    );
    mock.edit(bug.id, {
      ...fields,
      cc: [...(bug.cc ?? []), ...(cc?.add ?? [])],
      ...(dupe_of && { dupe_of, status: 'RESOLVED', resolution: 'DUPLICATE' }),
    });
    if (comment)
      bug.comments.push({ creator: 'lead@example.org', creation_time: bug.last_change_time, text: comment.body });
    return { body: { bugs: [{ id: bug.id, changes }] } };
  }

  function answer({ method, path, query, headers, body }) {
    const key = { query: query.get('api_key'), bearer: headers.authorization?.replace('Bearer ', ''), nowhere: null }[
      keyIn
    ];
    if (key && key !== KEY) return failure(400, 306, `The API key you specified is invalid: ${key}`);
    const isVisible = (bug) => key || !bug.groups?.length;
    const [, id, part] = /^\/rest\/bug(?:\/(\d+))?(?:\/(comment|history))?$/.exec(path) ?? [];
    if (path === '/rest/version') return { body: { version: '5.0.6' } };
    if (path === '/rest/user')
      return key
        ? { body: { users: [{ id: 1 }] } }
        : failure(401, 505, 'Logged-out users cannot use the "ids" argument.');
    if (path === '/rest/bug') {
      const products = query.getAll('product');
      const found = mock.bugs.filter(
        (bug) =>
          isVisible(bug) &&
          bug.id > Number(query.get('v1')) &&
          bug.last_change_time >= (query.get('last_change_time') ?? '') &&
          (products.length === 0 || products.includes(bug.product)),
      );
      return { body: { bugs: found.slice(0, Math.min(pageCap, Number(query.get('limit')))).map(fieldsOf) } };
    }
    if (!id) return failure(404, 32614, 'A REST API resource was not found.');
    const bugs = [id, ...query.getAll('ids')].map(mock.find);
    if (bugs.includes(undefined)) return failure(404, 101, `Bug #${id} does not exist.`);
    if (part === 'comment')
      return {
        body: { bugs: Object.fromEntries(bugs.map((bug) => [bug.id, { comments: bug.comments }])), comments: {} },
      };
    if (part === 'history') return { body: { bugs: bugs.map((bug) => ({ id: bug.id, history: bug.history ?? [] })) } };
    if (method === 'PUT') return key ? update(bugs[0], body) : failure(401, 410, 'You must log in.');
    return { body: { bugs: bugs.map(fieldsOf) } };
  }

  const server = createServer(async (incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url, 'http://127.0.0.1');
    const request = {
      method: incoming.method,
      path: pathname,
      query: searchParams,
      headers: incoming.headers,
      body: incoming.method === 'PUT' ? await json(incoming) : null,
    };
    mock.requests.push(request);
    const fault = mock.fault(request);
    if (fault === 'drop after') answer(request);
    if (typeof fault === 'string') return outgoing.destroy();
    const { status = 200, headers, body } = fault ?? answer(request);
    return outgoing.writeHead(status, headers).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return Object.assign(mock, { url: `http://127.0.0.1:${server.address().port}/` });
}
