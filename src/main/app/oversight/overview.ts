import type { ValidInput } from '../../../shared/api';
import { range } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import { componentKey } from '../../../shared/history';
import { type PlaceReason, RETURN_REASONS } from '../../../shared/lifecycle';
import type { Figure, Overview, TeamRisks, Week } from '../../../shared/overview';
import { type QueueQuery, queueQuerySchema } from '../../../shared/queue';
import type { Place } from '../../../shared/team';
import { DAY, WEEK } from '../../../shared/time';
import { firstFiling, hasOwnersHistory, stirredIds } from '../../store/oversight';
import { placedSince } from '../../store/places';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';
import { teamView } from '../team/roster';
import { wakeExpired } from '../triage/lifecycle';
import { unappliedDecisions } from '../triage/outbox';
import { listQueue, meetingStart } from '../triage/queue';
import { type Flow, flowsOf } from './flows';
import { surgesIn } from './surges';

const WEEKS_SHOWN = 12;

/** Makes figures, and keeps the bugs behind each, so that a number and its list cannot differ. */
class Figures {
  readonly bugs = new Map<string, string[]>();

  constructor(
    private readonly project: Project,
    private readonly place?: Place,
  ) {}

  of(key: string, ids: string[]): Figure {
    this.bugs.set(key, ids);
    return { key, count: ids.length };
  }

  /** Within the place, or else the lead's products. */
  list(query: Partial<QueueQuery>): string[] {
    const { project, place } = this;
    const products = place ? [place.product] : (getSetting(project.db, 'preferences').products ?? []);
    return listQueue(
      project,
      queueQuerySchema.parse({ view: 'all', products, components: place && [place.component], ...query }),
    ).ids;
  }
}

const idsOf = (flows: Flow[]): string[] => flows.map(({ id }) => id);

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted.length === 0 ? null : (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function weeksOf({ db }: Project, asOf: number, flows: Flow[], untriaged: string[], figures: Figures): Week[] {
  const knownFrom = hasOwnersHistory(db) ? 0 : (getSetting(db, 'followedSince')?.time ?? asOf);
  const stirred = new Set(idsOf(flows));
  const unstirred = untriaged.filter((id) => !stirred.has(id));
  const waitingSince = placedSince(
    db,
    untriaged.filter((id) => stirred.has(id)),
  );
  const firstFiled = firstFiling(db) ?? Number.POSITIVE_INFINITY;
  const ends = range(WEEKS_SHOWN).map((n) => asOf - (WEEKS_SHOWN - 1 - n) * WEEK);
  return ends
    .filter((end) => end >= firstFiled)
    .map((end) => {
      const isIn = (time: number | null): boolean =>
        time !== null && time > end - WEEK && (time <= end || end === asOf);
      const triaged = flows.filter(({ triagedAt, filedAt }) => filedAt !== null && isIn(triagedAt));
      const waits = triaged.map(({ triagedAt, filedAt }) => Math.max(0, Number(triagedAt) - Number(filedAt)) / DAY);
      const waiting = (): string[] => [
        ...idsOf(flows.filter((flow) => flow.wasUntriaged(end) || (waitingSince.get(flow.id) ?? asOf) <= end)),
        ...unstirred,
      ];
      return {
        end,
        filed: figures.of(`filed ${end}`, idsOf(flows.filter(({ filedAt }) => isIn(filedAt)))),
        closed: figures.of(`closed ${end}`, idsOf(flows.filter(({ closedAt }) => isIn(closedAt)))),
        untriaged:
          end === asOf
            ? figures.of('untriaged', untriaged)
            : end >= knownFrom
              ? figures.of(`untriaged ${end}`, waiting())
              : null,
        triaged:
          end - WEEK >= knownFrom - DAY
            ? { ...figures.of(`triaged ${end}`, idsOf(triaged)), days: median(waits) }
            : null,
      };
    });
}

function survey(project: Project, place: Place | undefined): { overview: Overview; figures: Figures } {
  const { db } = project;
  const figures = new Figures(project, place);
  const { products, triageDays } = getSetting(db, 'preferences');
  const { mark, lastKey = null, lastEndedAt } = meetingStart(project);
  const asOf = getSetting(db, 'lastActivity');
  const now = asOf ?? Date.now();
  const flows = flowsOf(
    project,
    stirredIds(db, Math.min(mark, now - WEEKS_SHOWN * WEEK), lastKey, products ?? [], place),
    now,
  );
  const untriaged = figures.list({ view: 'untriaged' });
  // Where a date is rough or absent, what counts is whether the bug came after the last meeting.
  const isNew = ({ key, filedAt }: Flow): boolean =>
    lastKey === null ? (filedAt ?? 0) > mark : key > lastKey && (filedAt ?? mark) > mark - DAY;
  const within = (ids: string[]): string[] => (ids.length > 0 ? figures.list({ ids }) : []);
  const unapplied = unappliedDecisions(project).flatMap(({ bug, state }) => (state === 'waiting' ? bug : []));
  const overview: Overview = {
    asOf,
    lastMeetingAt: lastEndedAt,
    since: mark,
    sinceMeeting: {
      new: figures.of('new', idsOf(flows.filter(isNew))),
      returned: figures.of(
        'returned',
        figures.list({ view: 'meeting', reasons: Object.keys(RETURN_REASONS) as PlaceReason[] }),
      ),
      closed: figures.of('closed', idsOf(flows.filter(({ closedAt }) => (closedAt ?? 0) > mark))),
      unapplied: figures.of('unapplied', within(unapplied)),
    },
    untriaged: figures.of('untriaged', untriaged),
    weeks: asOf === null ? [] : weeksOf(project, asOf, flows, untriaged, figures),
    attention: {
      severe: figures.of('severe', figures.list({ view: 'untriaged', isSevere: true })),
      overdue: figures.of('overdue', figures.list({ view: 'untriaged', waitingBefore: now - triageDays * DAY })),
      unanswered: figures.of('unanswered', figures.list({ view: 'untriaged', reasons: ['unanswered'] })),
      inactive: figures.of('inactive', figures.list({ view: 'inactive' })),
      conflicts: figures.of('conflicts', figures.list({ view: 'conflicts' })),
    },
    triageDays,
    surges: surgesIn(project).flatMap(({ ids, ...surge }) => {
      const shown = place ? within(ids) : ids;
      return shown.length > 0 ? { ...surge, ...figures.of(`surge ${surge.name}`, shown) } : [];
    }),
  };
  return { overview, figures };
}

function surveyed(project: Project, place: Place | undefined): ReturnType<typeof survey> {
  wakeExpired(project);
  return project.cached('overview', JSON.stringify([getSetting(project.db, 'revision'), place]), () =>
    survey(project, place),
  );
}

export function overview(project: Project, { place }: ValidInput<'overview'> = {}): Overview {
  return surveyed(project, place).overview;
}

function surveyTeam(project: Project): { risks: TeamRisks; figures: Figures } {
  return project.cached('team risks', String(getSetting(project.db, 'revision')), () => {
    const { members, soleOwners } = teamView(project);
    const figures = new Figures(project);
    const products = getSetting(project.db, 'preferences').products ?? [];
    const risks = {
      overCapacity: members
        .filter(({ load, capacity }) => load > capacity)
        .sort((a, b) => b.load - b.capacity - (a.load - a.capacity))
        .map(({ login, name, load, capacity }) => ({
          name,
          load,
          capacity,
          ...figures.of(`person ${login}`, figures.list({ view: 'open', holders: [login] })),
        }))
        .filter(({ count }) => count > 0),
      soleOwners: soleOwners
        .filter(({ product }) => products.length === 0 || products.includes(product))
        .map(({ product, component, name, share }) => {
          const open = figures.list({ view: 'open', products: [product], components: [component] });
          return {
            product,
            component,
            name,
            share,
            ...figures.of(`component ${componentKey({ product, component })}`, open),
          };
        }),
    };
    return { risks, figures };
  });
}

export function teamRisks(project: Project): TeamRisks {
  return surveyTeam(project).risks;
}

export function overviewBugs(project: Project, { key, place }: ValidInput<'overviewBugs'>): string[] {
  const ids = surveyed(project, place).figures.bugs.get(key) ?? surveyTeam(project).figures.bugs.get(key);
  if (!ids) throw new UserError('The project has changed since that figure was drawn; try again.');
  return ids;
}
