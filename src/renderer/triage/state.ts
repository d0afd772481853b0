import { useWindowEvent } from '@mantine/hooks';
import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import type { Input } from '../../shared/api';
import { isOutcome, isQuestion } from '../../shared/decisions';
import type { ModelName } from '../../shared/models';
import type { QueueQuery } from '../../shared/queue';
import type { BugDecision, QueueList } from '../../shared/views';
import { attempt, coreQuery, queryClient, useCore } from '../client/core';
import { neighbour } from './position';
import { TRIAGE_VIEWS, viewQuery } from './queue/filters';
import { keepingOnly } from './queue/groups';
import { type SentOffer, useSentOffer } from './sent-offer';

/** A longer list is cut here; nobody scrolls further, and the count still says how many there are. */
const LONGEST_LIST = 10_000;

interface Cursor {
  /** The bug on show; null means the list's first. It need not be in the list. */
  id: string | null;
  selected: string[];
}

type Choose = (ids: string[], isSelection: boolean) => BugDecision[] | Promise<BugDecision[]>;

export interface Triage extends SentOffer {
  query: QueueQuery;
  setQuery(query: QueueQuery): void;
  list: UseQueryResult<QueueList>;
  currentId: string | undefined;
  selected: string[];
  /** The model on show; undefined is the project's default. */
  model: ModelName | undefined;
  setModel(model: ModelName | undefined): void;
  /** Back to the top of the list, with nothing selected. */
  startOver(): void;
  show(id: string): void;
  move(step: 1 | -1): void;
  /** Selects the bugs, by default the one on show, or unselects them if they all were. */
  toggle(ids?: string[]): void;
  toggleAll(): void;
  /** Decides the selection, or else the bug on show. After an outcome or a question it moves on, unless told to stay. */
  decide(choose: Choose, options?: { stay: boolean }): void;
  withdraw(id: string, origin: string): void;
  turn(direction: 'undo' | 'redo'): void;
}

export function suggestionInput(id: string, model: ModelName | undefined): Input<'suggest'> {
  return { ids: [id], model, explain: true, reporterApart: true };
}

/** The meeting's state: which list, which bug, which selection. */
export function useTriage(): Triage {
  const [query, setQueryAlone] = useState(viewQuery('meeting'));
  const [model, setModel] = useState<ModelName>();
  const [cursor, showCursor] = useState<Cursor>({ id: null, selected: [] });
  const { record, ...sentOffer } = useSentOffer();
  const listInput = { ...query, limit: LONGEST_LIST };
  const list = useCore('queue', listInput, { placeholderData: keepPreviousData });

  // Keys can come faster than decisions reach the disk. So actions run one after another, and each
  // reads the cursor as the one before left it, not as it was last drawn.
  const latest = useRef(cursor);
  const backlog = useRef(Promise.resolve<unknown>(null));
  const inTurn = (action: () => unknown): void => {
    backlog.current = backlog.current.then(action);
  };
  const setCursor = (change: Partial<Cursor>): void => {
    latest.current = { ...latest.current, ...change };
    showCursor(latest.current);
  };
  const listKey = coreQuery('queue', listInput).queryKey;
  const listed = (): string[] => queryClient.getQueryData<QueueList>(listKey)?.ids ?? [];
  const onShow = (): string | undefined => latest.current.id ?? listed()[0];
  const targets = (): string[] =>
    latest.current.selected.length > 0 ? latest.current.selected : [onShow() ?? []].flat();

  // The bug on show may leave the list. Its place is then looked up in the last list that had it.
  const currentId = cursor.id ?? list.data?.ids[0];
  const lastList = useRef<string[]>([]);
  useEffect(() => {
    if (currentId && list.data?.ids.includes(currentId)) lastList.current = list.data.ids;
  }, [currentId, list.data]);

  // A list may be sorted anew at any time. Once the lead has begun on its first bug, that bug stays on show.
  const hold = (): void => {
    if (latest.current.id === null && onShow()) setCursor({ id: onShow() });
  };
  useWindowEvent('keydown', hold, { capture: true });

  async function decide(choose: Choose, stay: boolean): Promise<void> {
    const [current, before] = [onShow(), listed()];
    const decisions = targets().length > 0 ? await choose(targets(), latest.current.selected.length > 0) : [];
    if (decisions.length === 0) return;
    const { untriaged } = await record('decide', { decisions });
    const settling = decisions.filter(({ decision }) => isOutcome(decision) || isQuestion(decision));
    const done = new Set(settling.map(({ id }) => id));
    if (stay || done.size === 0) return setCursor({ id: current });
    const isLeft = (id: string): boolean => !done.has(id);
    const left = before.filter(isLeft);
    if (TRIAGE_VIEWS.includes(query.view)) {
      const isKept = (id: string): boolean => isLeft(id) || untriaged.includes(id);
      queryClient.setQueryData<QueueList>(listKey, (old) => old && keepingOnly(old, isKept));
    }
    const from = before.includes(current ?? '') ? before : lastList.current;
    setCursor({
      id: current && isLeft(current) ? current : neighbour(current, 1, left, from),
      selected: latest.current.selected.filter(isLeft),
    });
  }

  async function turn(direction: 'undo' | 'redo'): Promise<void> {
    const { bugs } = await record(direction, {});
    if (bugs.length > 0) setCursor({ id: bugs[0], selected: bugs.length > 1 && direction === 'undo' ? bugs : [] });
    await queryClient.refetchQueries({ queryKey: listKey });
  }

  return {
    ...sentOffer,
    query,
    setQuery(next) {
      setQueryAlone(next);
      setCursor({ id: null, selected: [] });
    },
    list,
    currentId,
    selected: cursor.selected,
    model,
    setModel,
    startOver: () => inTurn(() => setCursor({ id: null, selected: [] })),
    show: (id) => inTurn(() => setCursor({ id })),
    move: (step) => inTurn(() => setCursor({ id: neighbour(onShow(), step, listed(), lastList.current) })),
    toggle: (clicked) =>
      inTurn(() => {
        const ids = clicked ?? [onShow() ?? []].flat();
        const [before, toggled] = [new Set(latest.current.selected), new Set(ids)];
        const wereAll = ids.every((id) => before.has(id));
        setCursor({ selected: [...new Set([...before, ...ids])].filter((id) => !(wereAll && toggled.has(id))) });
      }),
    toggleAll: () => inTurn(() => setCursor({ selected: latest.current.selected.length > 0 ? [] : listed() })),
    decide: (choose, options) => inTurn(() => attempt(() => decide(choose, options?.stay ?? false))),
    withdraw: (id, origin) => inTurn(() => attempt(() => record('withdraw', { id, origin }))),
    turn: (direction) => inTurn(() => attempt(() => turn(direction))),
  };
}
