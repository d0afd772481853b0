import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, type RefObject, useCallback, useDeferredValue, useEffect, useMemo } from 'react';
import { GRADES, type GradedStep, STEP_KINDS } from '../../../shared/steps';
import type { Triage } from '../state';
import layout from '../triage.module.css';
import { runsOf } from './groups';
import classes from './queue.module.css';
import { RowContent } from './RowContent';

const HEIGHTS = { row: 52, heading: 32 };

type Run = ReturnType<typeof runsOf>[number];

function GroupHeading({ group: { kind, grade, count } }: Run): ReactNode {
  return (
    <>
      {kind && grade ? `${GRADES[grade]} · ${STEP_KINDS[kind]}` : 'Not ranked yet'}
      <span>{count.toLocaleString('en')}</span>
      <span className={classes.groupAction}>Select</span>
    </>
  );
}

interface QueueListProps {
  triage: Triage;
  step: GradedStep | undefined;
  scroller: RefObject<HTMLDivElement | null>;
}

export function QueueList({ triage, step, scroller }: QueueListProps): ReactNode {
  // A new list is drawn in slices, after the bug on show.
  const list = useDeferredValue(triage.list.data);
  const lines = useMemo(
    (): (string | Run)[] =>
      list?.groups?.length ? runsOf(list).flatMap((run) => [run, ...run.ids]) : (list?.ids ?? []),
    [list],
  );
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: (n) => (typeof lines[n] === 'string' ? HEIGHTS.row : HEIGHTS.heading),
    getItemKey: useCallback((n: number) => (typeof lines[n] === 'string' ? lines[n] : `group ${n}`), [lines]),
    overscan: 3,
    paddingStart: 4,
    paddingEnd: 4,
    scrollPaddingStart: HEIGHTS.heading + 4,
    scrollPaddingEnd: HEIGHTS.row,
  });
  const position = lines.indexOf(triage.currentId ?? '');
  useEffect(() => {
    if (position >= 0) virtualizer.scrollToIndex(position);
  }, [position, virtualizer]);
  const selected = new Set(triage.selected);
  const items = virtualizer.getVirtualItems();

  return (
    <div
      ref={scroller}
      className={`${layout.scroller} ${classes.list}`}
      role="listbox"
      tabIndex={0}
      aria-label="Bugs"
      aria-multiselectable
      aria-activedescendant={items.some(({ index }) => index === position) ? `row-${position}` : undefined}
    >
      <div style={{ height: virtualizer.getTotalSize(), position: 'relative' }}>
        {items.map(({ key, index, start, size }) => {
          const line = lines[index];
          const isBug = typeof line === 'string';
          const ids = isBug ? [line] : line.ids;
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and the keys
            <div
              key={key}
              id={`row-${index}`}
              role="option"
              aria-selected={selected.size > 0 ? ids.every((id) => selected.has(id)) : index === position}
              aria-setsize={lines.length}
              aria-posinset={index + 1}
              data-current={index === position || undefined}
              className={isBug ? classes.row : classes.group}
              style={{ top: start, height: size }}
              onClick={({ ctrlKey, metaKey, shiftKey }) =>
                isBug && !(ctrlKey || metaKey || shiftKey) ? triage.show(line) : triage.toggle(ids)
              }
            >
              {isBug ? (
                <RowContent id={line} step={index === position ? step : undefined} isSelected={selected.has(line)} />
              ) : (
                <GroupHeading {...line} />
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
