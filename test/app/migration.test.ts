import { readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newProject } from '../support/project';

async function opened(fixture, time) {
  vi.setSystemTime(time);
  onTestFinished(() => vi.useRealTimers());
  const project = newProject();
  writeFileSync(project.path, gunzipSync(readFileSync(`test/fixtures/${fixture}.whofix.gz`)));
  await project.call('openProject', { path: project.path });
  return project;
}

// Format 1 took the decisions on 9 and 10 for unsent, and that on 11 for a conflict.
test.each(['format-1-weeks', 'format-2-weeks'])(
  '%s keeps every decision, and revives none that was applied',
  async (fixture) => {
    const project = await opened(fixture, '2024-03-12');
    const bugs = await Promise.all([9, 10, 11, 12, 13, 14, 15, 16, 17, 18].map(project.bug));
    const lifeOf = ({ id, placement, decisions, earlierDecisions }) =>
      `${id} ${placement.reason}: ${[...decisions, ...earlierDecisions].map(({ decision, state }) => `${decision.kind} ${state}`).join(', ')}`;
    expect(bugs.map(lifeOf)).toEqual([
      '9 reopened: close applied',
      '10 handedBack: assign applied',
      '11 closed: assign overtaken',
      '12 unapplied: assign waiting',
      '13 question: needinfo waiting, assign withdrawn',
      '14 question: ask applied',
      '15 parked: unassigned recorded',
      '16 new: priority waiting',
      '17 handedBack: assign applied',
      '18 unapplied: assign waiting',
    ]);
    expect((await project.call('outbox')).map(({ bug }) => bug).sort()).toEqual(['12', '13', '16', '18']);
    expect([await project.view('meeting'), await project.view('all', { search: '打印' })]).toEqual([
      ['21', '20', '17', '10', '9'],
      ['20'],
    ]);
    expect(JSON.parse((await project.call('exportDecisions', { format: 'json' })).text)).toMatchObject([{ id: '18' }]);
    expect((await project.bug(21)).changedAt).toBeNull();
    const { savedViews } = (await project.call('status')).project.preferences;
    expect(savedViews).toEqual([
      { name: 'Mine', query: { view: 'open', order: 'newest', search: '', components: ['General'], grades: ['sure'] } },
    ]);
    await project.decide(13, { kind: 'keep' });
    expect((await project.bug(13)).decisions).toHaveLength(2);
  },
);
