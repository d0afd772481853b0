import { keepPreviousData, type UseQueryResult } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import type { Input } from '../../shared/api';
import type { ModelName } from '../../shared/models';
import { type QueueQuery, queueQuerySchema } from '../../shared/queue';
import type { BugDecision, QueueList } from '../../shared/views';
import { attempt, call, coreQuery, queryClient, useCore } from '../client/core';

/** A longer list is cut here; nobody scrolls further, and the count still says how many there are. */
const LONGEST_LIST = 10_000;

interface Cursor {
  /** The bug on show; null means the list's first. It need not be in the list. */
  id: string | null;
  selected: string[];
}

export interface Triage {
  query: QueueQuery;
  setQuery(query: QueueQuery): void;
  list: UseQueryResult<QueueList>;
  currentId: string | undefined;
  selected: string[];
  /** The model on show; undefined is the project's default. */
  model: ModelName | undefined;
  setModel(model: ModelName | undefined): void;
  show(id: string): void;
  move(step: number): void;
  toggle(id?: string): void;
  toggleAll(): void;
  /** Decides the selection, or else the bug on show, and moves on unless told to stay. */
  decide(choose: (ids: string[]) => BugDecision[] | Promise<BugDecision[]>, options?: { stay: boolean }): void;
  turn(direction: 'undo' | 'redo'): void;
}

export function suggestionInput(id: string, model: ModelName | undefined): Input<'suggest'> {
  return { ids: [id], model, explain: true, reporterApart: true };
}

/** The meeting's state: which list, which bug, which selection. */
export function useTriage(): Triage {
  const [query, setQueryAlone] = useState(queueQuerySchema.parse({ view: 'meeting' }));
  const [model, setModel] = useState<ModelName>();
  const [cursor, showCursor] = useState<Cursor>({ id: null, selected: [] });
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

  async function decide(choose: Parameters<Triage['decide']>[0], stay: boolean): Promise<void> {
    const current = onShow();
    const targets = latest.current.selected.length > 0 ? latest.current.selected : current ? [current] : [];
    const before = listed();
    const decisions = targets.length > 0 ? await choose(targets) : [];
    if (decisions.length === 0) return;
    const decided = new Set((await call('decide', { decisions })).bugs);
    if (stay) return setCursor({ id: current });
    const at = Math.max(0, before.indexOf(current ?? ''));
    const isLeft = (id: string): boolean => !decided.has(id);
    if (['meeting', 'backlog', 'untriaged', 'inactive'].includes(query.view)) {
      queryClient.setQueryData<QueueList>(
        listKey,
        (old) => old && { ids: old.ids.filter(isLeft), total: old.total - old.ids.filter((id) => !isLeft(id)).length },
      );
    }
    setCursor({ id: before.slice(at).find(isLeft) ?? before.slice(0, at).findLast(isLeft) ?? null, selected: [] });
  }

  async function turn(direction: 'undo' | 'redo'): Promise<void> {
    const { bugs } = await call(direction, {});
    if (bugs.length > 0) setCursor({ id: bugs[0], selected: bugs.length > 1 && direction === 'undo' ? bugs : [] });
    await queryClient.refetchQueries({ queryKey: listKey });
  }

  return {
    query,
    setQuery(next) {
      setQueryAlone(next);
      setCursor({ id: null, selected: [] });
    },
    list,
    currentId: cursor.id ?? list.data?.ids[0],
    selected: cursor.selected,
    model,
    setModel,
    show: (id) => inTurn(() => setCursor({ id })),
    move: (step) =>
      inTurn(() => {
        const ids = listed();
        setCursor({ id: ids[Math.max(0, Math.min(ids.length - 1, ids.indexOf(onShow() ?? '') + step))] ?? null });
      }),
    toggle: (clicked) =>
      inTurn(() => {
        const id = clicked ?? onShow();
        const { selected } = latest.current;
        if (id)
          setCursor({ selected: selected.includes(id) ? selected.filter((each) => each !== id) : [...selected, id] });
      }),
    toggleAll: () => inTurn(() => setCursor({ selected: latest.current.selected.length > 0 ? [] : listed() })),
    decide: (choose, options) => inTurn(() => attempt(() => decide(choose, options?.stay ?? false))),
    turn: (direction) => inTurn(() => attempt(() => turn(direction))),
  };
}
