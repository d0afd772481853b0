import { countBy, largestFirst } from '../../../shared/collections';
import type { DecisionView } from '../../../shared/lifecycle';
import type { MeetingStart } from '../../../shared/queue';
import type { MeetingRecap } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { factsOn } from '../../store/journal';
import { lastBugKey, newestChange } from '../../store/mirror';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { decisionsOn } from './decision-views';
import { commit } from './journal';
import { outbox } from './outbox';
import { meetingStart, queueSizes } from './queue';

/** Once a meeting has begun, later imports only add to it. */
export function pinMeeting(project: Project): void {
  if (!getSetting(project.db, 'firstMeeting')) setSetting(project.db, 'firstMeeting', meetingStart(project));
}

/** The decisions in force that reached this copy since the last meeting ended, a colleague's included; or all. */
export function decisionsIn(project: Project, scope: 'meeting' | 'all'): DecisionView[] {
  const after = scope === 'meeting' ? meetingStart(project).step : 0;
  const facts = factsOn(project.db, 'decision').filter(({ step }) => step > after);
  const origins = new Set(facts.map(({ origin }) => origin));
  return decisionsOn(project, [...new Set(facts.map(({ subject }) => subject))]).filter(({ origin }) =>
    origins.has(origin),
  );
}

export function meetingRecap(project: Project): MeetingRecap {
  const decisions = decisionsIn(project, 'meeting');
  return {
    bugs: new Set(decisions.map(({ bug }) => bug)).size,
    byKind: largestFirst(countBy(decisions, ({ decision }) => decision.kind)),
    undecided: queueSizes(project).meeting ?? 0,
    unsent: outbox(project).length,
  };
}

/** What is still undecided moves to the backlog, and the next meeting starts with the next import. */
export function finishMeeting(project: Project): MeetingRecap {
  const { db } = project;
  const recap = meetingRecap(project);
  write(db, (revision) => {
    pinMeeting(project);
    const value: Pick<MeetingStart, 'mark' | 'revision' | 'lastKey'> = {
      mark: newestChange(db) ?? 0,
      revision,
      lastKey: lastBugKey(db),
    };
    commit(project, `Finish the meeting: ${counted(recap.bugs, 'bug')} decided`, [
      { topic: 'meeting', subject: 'end', slot: '', value },
    ]);
  });
  return recap;
}
