import { type BugPlace, PLACE_REASONS } from '../../../shared/lifecycle';
import {
  QUEUE_ORDERS,
  type QueueOrder,
  type QueueQuery,
  type QueueView,
  queueQuerySchema,
} from '../../../shared/queue';
import { GRADES, STEP_KINDS } from '../../../shared/steps';

/** The views whose bugs leave them once they have an outcome. */
export const TRIAGE_VIEWS: QueueView[] = ['meeting', 'backlog', 'untriaged', 'inactive'];

/** A bug that has an outcome has no next step, unless one is looking for a new holder for it. */
export function hasNextStep(place: BugPlace, view: QueueView): boolean {
  return place === 'triage' || (place === 'owned' && view === 'inactive');
}

export function usualOrder(view: QueueView): QueueOrder {
  return TRIAGE_VIEWS.includes(view) ? 'important' : view === 'waiting' ? 'waited' : 'newest';
}

export function viewQuery(view: QueueView, more: Partial<QueueQuery> = {}): QueueQuery {
  return queueQuerySchema.parse({ view, order: usualOrder(view), ...more });
}

/** The filters that take several values. */
export const LIST_FILTERS = {
  steps: 'Next step',
  grades: 'Grade of the step',
  products: 'Product',
  components: 'Component',
  labels: 'Label',
  types: 'Type',
  severities: 'Severity',
  priorities: 'Priority',
  milestones: 'Milestone',
  reporters: 'Reporter',
  holders: 'Holder',
  reasons: 'Why it is here',
} satisfies Partial<Record<keyof QueueQuery, string>>;

export type ListFilter = keyof typeof LIST_FILTERS;

/** The words for those whose values are Whofix's own. */
export const FILTER_WORDS: Partial<Record<ListFilter, Record<string, string>>> = {
  steps: STEP_KINDS,
  grades: GRADES,
  reasons: PLACE_REASONS,
};

/** What narrows or reorders the view, in words. */
export function activeFilters(query: QueueQuery): string[] {
  const { view, order, ids, maxAgeDays, suits } = query;
  const lists = (Object.entries(LIST_FILTERS) as [ListFilter, string][]).map(([name, label]) => {
    const words = query[name]?.map((value) => FILTER_WORDS[name]?.[value] ?? value) ?? [];
    return words.length > 0 && `${label}: ${words.join(' or ')}`;
  });
  return [
    ...lists,
    ids && 'Chosen bugs',
    maxAgeDays && `Last ${maxAgeDays} days`,
    suits && `Suits ${suits}`,
    order !== usualOrder(view) && QUEUE_ORDERS[order],
  ].flatMap((text) => text || []);
}
