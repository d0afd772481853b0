import type { ValidInput } from '../../../shared/api';
import { groupBy } from '../../../shared/collections';
import { describeDecision } from '../../../shared/decisions';
import {
  type MeetingStart,
  meetingStartSchema,
  type QueueQuery,
  type QueueRow,
  type QueueView,
  queueQuerySchema,
} from '../../../shared/queue';
import { DAY } from '../../../shared/time';
import type { QueueList, QueueSizes } from '../../../shared/views';
import { factsOn } from '../../store/journal';
import { type QueueContext, queueIds, queueRows, queueSize, stepGroups } from '../../store/queue';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';
import { absenceTest } from './circumstances';
import { decisionsOn } from './decision-views';
import { wakeExpired } from './lifecycle';

/** Before any meeting, the first of these spans that holds enough bugs stands for one. */
const FIRST_MEETING = { spans: [7 * DAY, 31 * DAY, 92 * DAY], fewestBugs: 20 };
const COUNTED_VIEWS: QueueView[] = [
  'meeting',
  'backlog',
  'waiting',
  'snoozed',
  'parked',
  'decided',
  'conflicts',
  'inactive',
];

const wholeView = (view: QueueView): QueueQuery => queueQuerySchema.parse({ view });

function contextFrom(project: Project, start: MeetingStart, query?: QueueQuery): QueueContext {
  const { db } = project;
  const directory = project.directory();
  const absenceOf = absenceTest(project);
  const withAliases = (logins: string[] = []): string[] =>
    logins.map(directory.personOf).flatMap((login) => [login, ...directory.aliasesOf(login)]);
  return {
    lastActivity: getSetting(db, 'lastActivity') ?? 0,
    meetingMark: start.mark,
    meetingRevision: start.revision,
    hasMet: Number(start.lastEndedAt !== null),

    ownProducts: getSetting(db, 'preferences').products ?? [],
    inactive: [...new Set([...directory.holders, ...directory.facts.keys()])].filter(absenceOf).map(directory.personOf),
    holderLogins: withAliases(query?.holders),
    reporterLogins: withAliases(query?.reporters),
  };
}

/** Where the current meeting begins, if one has been finished before it. */
export function lastMeeting({ db }: Project): MeetingStart | null {
  const [ending] = factsOn(db, 'meeting');
  const start = ending
    ? meetingStartSchema.safeParse({ ...Object(ending.value), step: ending.step, lastEndedAt: ending.at }).data
    : getSetting(db, 'firstMeeting');
  return start?.lastEndedAt ? start : null;
}

export function meetingStart(project: Project): MeetingStart {
  const { db } = project;
  const version = JSON.stringify([project.historyRevision, getSetting(db, 'preferences').products]);
  const first = (): MeetingStart => {
    const starts = FIRST_MEETING.spans.map((span) => ({
      mark: (getSetting(db, 'lastActivity') ?? 0) - span,
      revision: getSetting(db, 'followedSince')?.revision ?? 0,
      step: 0,
      lastEndedAt: null,
    }));
    const isEnough = (start: MeetingStart): boolean =>
      queueSize(db, wholeView('meeting'), contextFrom(project, start)) >= FIRST_MEETING.fewestBugs;
    return starts.find(isEnough) ?? starts[starts.length - 1];
  };
  return lastMeeting(project) ?? getSetting(db, 'firstMeeting') ?? project.cached('first meeting', version, first);
}

function contextOf(project: Project, query?: QueueQuery): QueueContext {
  wakeExpired(project);
  return contextFrom(project, meetingStart(project), query);
}

export function listQueue(project: Project, { limit, ...query }: ValidInput<'queue'>): QueueList {
  const context = contextOf(project, query);
  const ids = queueIds(project.db, query, context, limit);
  const total = ids.length === limit ? queueSize(project.db, query, context) : ids.length;
  return { ids, total, groups: query.order === 'step' && !query.suits ? stepGroups(project.db, ids) : undefined };
}

export function queueSizes(project: Project, views = COUNTED_VIEWS): QueueSizes {
  const context = contextOf(project);
  return Object.fromEntries(views.map((view) => [view, queueSize(project.db, wholeView(view), context)]));
}

export function rowsOf(project: Project, ids: string[]): QueueRow[] {
  const decisions = groupBy(decisionsOn(project, ids), ({ bug }) => bug);
  const { nameOf } = project.directory();
  return queueRows(project.db, ids).map((row) => ({
    ...row,
    holderName: row.holder && nameOf(row.holder),
    decisions: decisions.get(row.id)?.map(({ decision }) => describeDecision(decision, nameOf)) ?? [],
  }));
}
