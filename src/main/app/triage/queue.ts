import type { ValidInput } from '../../../shared/api';
import { groupBy } from '../../../shared/collections';
import { describeDecision } from '../../../shared/decisions';
import { componentKey } from '../../../shared/history';
import type { QueueRow } from '../../../shared/queue';
import { type QueueQuery, type QueueView, queueQuerySchema } from '../../../shared/queue';
import { DAY } from '../../../shared/time';
import type { QueueList, QueueSizes } from '../../../shared/views';
import { newestChange } from '../../store/mirror';
import { type QueueContext, queueIds, queueRows, queueSize } from '../../store/queue';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { operatingPoint } from '../ranking/models';
import { decisionsOn } from './standings';

const INACTIVE_AFTER = 180 * DAY;
/** Before any meeting, the first of these spans that holds enough bugs stands for one. */
const FIRST_MEETING = { spans: [7 * DAY, 31 * DAY, 92 * DAY], fewestBugs: 20 };
const COUNTED_VIEWS: QueueView[] = ['meeting', 'backlog', 'snoozed', 'decided', 'conflicts', 'inactive'];

const wholeView = (view: QueueView): QueueQuery => queueQuerySchema.parse({ view });

function contextOf(project: Project, heldBy?: string): QueueContext {
  const { db } = project;
  const directory = project.directory();
  const { products, untriagedStatuses, acceptedStatuses, untriagedAccounts } = getSetting(db, 'preferences');
  const clock = Date.now();
  const lastActivity = getSetting(db, 'lastActivity') ?? 0;
  const isInactive = (login: string): boolean =>
    directory.absenceOf(login, clock) !== null ||
    lastActivity - (directory.lastActive(login) ?? lastActivity) > INACTIVE_AFTER;
  const upperCase = (names: string[]): string[] => names.map((name) => name.toUpperCase());
  const context: QueueContext = {
    clock,
    lastActivity,
    meetingMark: 0,
    confidentFrom: operatingPoint(project)?.confidence ?? Number.MAX_VALUE,
    products: products ?? [],
    placeholders: [...directory.nonPeople, ...untriagedAccounts],
    defaultAssignees: directory.components.flatMap((place) =>
      place.defaultAssignee ? `${componentKey(place)}\n${place.defaultAssignee}` : [],
    ),
    untriagedStatuses: upperCase(untriagedStatuses),
    acceptedStatuses: upperCase(acceptedStatuses),
    inactive: directory.holders.filter(isInactive),
    holders: heldBy ? [heldBy, ...directory.aliasesOf(heldBy)] : [],
  };
  const firstMark = (): number => {
    const marks = FIRST_MEETING.spans.map((span) => lastActivity - span);
    return (
      marks.find(
        (meetingMark) => queueSize(db, wholeView('meeting'), { ...context, meetingMark }) >= FIRST_MEETING.fewestBugs,
      ) ?? Math.min(...marks)
    );
  };
  const version = JSON.stringify([project.historyRevision, products]);
  return {
    ...context,
    meetingMark: getSetting(db, 'meetingMark') ?? project.cached('first meeting', version, firstMark),
  };
}

export function listQueue(project: Project, { limit, ...query }: ValidInput<'queue'>): QueueList {
  const context = contextOf(project, query.heldBy);
  const ids = queueIds(project.db, query, context, limit);
  return { ids, total: ids.length === limit ? queueSize(project.db, query, context) : ids.length };
}

export function queueSizes(project: Project): QueueSizes {
  const context = contextOf(project);
  return Object.fromEntries(COUNTED_VIEWS.map((view) => [view, queueSize(project.db, wholeView(view), context)]));
}

export function rowsOf(project: Project, ids: string[]): QueueRow[] {
  const decisions = groupBy(decisionsOn(project, ids), ({ bug }) => bug);
  const { nameOf } = project.directory();
  return queueRows(project.db, ids).map((row) => ({
    ...row,
    decisions: decisions.get(row.id)?.map(({ decision }) => describeDecision(decision, nameOf)) ?? [],
  }));
}

/** Once a meeting has begun, later imports only add to it. */
export function pinMeeting(project: Project): void {
  if (getSetting(project.db, 'meetingMark') === null)
    setSetting(project.db, 'meetingMark', contextOf(project).meetingMark);
}

/** What is still undecided moves to the backlog, and the next meeting starts with the next import. */
export function finishMeeting({ db }: Project): void {
  write(db, () => {
    setSetting(db, 'meetingMark', newestChange(db) ?? 0);
    setSetting(db, 'lastMeetingEnd', Date.now());
  });
}
