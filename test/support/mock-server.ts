import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

export const KEY = 'pretend-key-123';

/** Serves `answer` on loopback, and gives the mock its address, its log of requests and a way to inject faults. */
export async function serve(mock, answer, listen = createServer) {
  mock.requests = [];
  /** Called for each request; it may answer in the server's place, or with 'drop', 'drop after' or 'hang'. */
  mock.fault = () => undefined;
  const server = listen(async (incoming, outgoing) => {
    const { pathname, searchParams } = new URL(incoming.url, 'http://127.0.0.1');
    const sent = await text(incoming);
    const { method, headers } = incoming;
    const request = { method, path: pathname, query: searchParams, headers, body: sent ? JSON.parse(sent) : null };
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
  mock.close = () => server.close().closeAllConnections();
  return mock;
}
