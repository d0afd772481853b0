import { onTestFinished, vi } from 'vitest';
import { LivingBugzilla } from './living-bugzilla';
import { newProject } from './project';

export const MONDAY = Date.UTC(2024, 2, 4, 9, 0, 7);

export function fakeClock() {
  vi.useFakeTimers({ toFake: ['Date'], now: MONDAY });
  onTestFinished(() => vi.useRealTimers());
}

/** A lead's project on a living tracker. */
export function leadOn(tracker, hostChanges = {}) {
  const project = newProject({ fetch: (...request) => tracker.fetch(...request), ...hostChanges });
  return {
    ...project,
    pull: (form) => project.importText(tracker.export(form)),
    async send() {
      const origins = (await project.call('outbox')).map(({ origin }) => origin);
      return (await project.run('startSending', { ...tracker.access, origins })).map(({ state }) => state);
    },
    why: async (id) => (await project.bug(id)).why,
    reason: async (id) => (await project.call('rows', { ids: [String(id)] }))[0].reason,
  };
}

/** Bugs 1 to 8 are fixed, and 9 to 14 have no owner. */
export async function firstMeeting(form = 'history') {
  fakeClock();
  const tracker = new LivingBugzilla();
  const lead = leadOn(tracker);
  await lead.pull(form);
  return { tracker, lead };
}
