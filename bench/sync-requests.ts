// Counts the requests of a first and a daily sync of 10,000 bugs, against the mock of each tracker.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createApp } from '../src/main/app';
import { nodeHost } from '../src/main/cli/node-host';
import { range } from '../src/shared/collections';
import { TRACKERS } from '../test/support/trackers';

const BUGS = 10_000;
/** One bug in so many is open, has a thread of 25 comments, has one of 120, or changes in a day. */
const ONE_IN = { open: 5, talkative: 20, endless: 500, changing: 100 };

for (const { name, start } of TRACKERS) {
  const tracker = await start(BUGS, {});
  const oneIn = (count: number): number[] => range(BUGS / count).map((n) => (n + 1) * count);
  const [now, folder] = [Date.now, mkdtempSync(join(tmpdir(), 'whofix-bench-'))];
  Date.now = () => Date.UTC(2025, 6);
  for (const n of oneIn(1)) if (n % ONE_IN.open !== 0) tracker.close(n);
  for (const n of oneIn(ONE_IN.talkative))
    for (const note of range(n % ONE_IN.endless === 0 ? 120 : 25)) tracker.comment(n, 'bo', `Note ${note}`);
  Date.now = now;

  const app = createApp({ ...nodeHost(resolve('.'), false), dataFolder: folder });
  const { url, ...secrets } = tracker.access;
  for (const pass of ['first', 'daily']) {
    Object.assign(tracker.mock, { requests: [], points: 0 });
    const { jobId } = await app.call('startSync', { source: { url }, ...secrets, into: join(folder, 'p.whofix') });
    const { bugs } = await app.finishJob<'import'>(jobId);
    const { requests, points } = tracker.mock;
    console.log(`${name}, ${pass}: ${bugs} bugs, ${requests.length} requests${points ? `, ${points} points` : ''}`);
    for (const n of oneIn(ONE_IN.changing)) tracker.comment(n - 1, 'ada', 'News.');
  }
  await app.close();
  rmSync(folder, { recursive: true });
}
