import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const KEY = 'pretend-key-123';

/** Serves `answer` on loopback, or with no `listen` through `respond` alone, and gives the mock its address, its log of requests and a way to inject faults. */
export async function serve(mock, answer, listen = createServer) {
  mock.requests = [];
  /** Called for each request; it may answer in the server's place, or with 'drop', 'drop after' or 'hang'. */
  mock.fault = () => undefined;
  mock.requestOf = (address, { method = 'GET', headers, body }) => {
    const { pathname: path, searchParams: query } = new URL(address, 'http://127.0.0.1');
    return {
      method,
      path,
      query,
      headers: Object.fromEntries(new Headers(headers)),
      body: body ? JSON.parse(body) : null,
    };
  };
  mock.respond = async (request) => {
    const { body, ...head } = await answer(request);
    return new Response(JSON.stringify(body), head);
  };
  mock.writes = () => mock.requests.filter(mock.isWrite);
  if (!listen) return Object.assign(mock, { origin: 'https://tracker.example.org' });
  const server = listen(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    const request = mock.requestOf(url, { method, headers, body: await text(incoming) });
    mock.requests.push(request);
    const fault = mock.fault(request);
    if (fault === 'hang') return undefined;
    if (fault === 'drop after') await answer(request);
    if (typeof fault === 'string') return outgoing.destroy();
    const reply = fault ?? (await answer(request));
    return outgoing.writeHead(reply.status ?? 200, reply.headers).end(JSON.stringify(reply.body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  mock.origin = `${listen === createServer ? 'http' : 'https'}://127.0.0.1:${server.address().port}`;
  return mock;
}
