import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { expect, onTestFinished, test } from 'vitest';
import { mockBugzilla } from '../support/mock-bugzilla';
import { ADA, plantedTracker } from '../support/planted';
import { projectWith } from '../support/project';

test('the core opens no connection in a whole meeting, even on a project that has synced', async () => {
  let connections = 0;
  const count = () => connections++;
  subscribe('net.client.socket', count);
  onTestFinished(() => unsubscribe('net.client.socket', count));
  const tracker = plantedTracker({ fixed: 60 });
  const project = await projectWith(tracker);
  const server = await mockBugzilla(tracker);
  await project.run('startSync', { source: { url: server.url } });
  expect(connections).toBeGreaterThan(0);

  const before = [connections, server.requests.length];
  await project.call('openProject', { path: project.path });
  await project.importBugs(plantedTracker({ fixed: 80 }));
  await project.run('startTraining');
  await project.call('plan', { ids: await project.view('meeting') });
  await project.suggest(92, { explain: true });
  await project.decide(92, { kind: 'assign', login: ADA });
  for (const format of ['csv', 'minutes', 'links']) await project.call('exportDecisions', { format });
  await project.call('outbox');
  expect([connections, server.requests.length]).toEqual(before);
});
