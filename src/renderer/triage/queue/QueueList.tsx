import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, type RefObject, useDeferredValue, useEffect } from 'react';
import type { GradedStep } from '../../../shared/steps';
import type { Triage } from '../state';
import layout from '../triage.module.css';
import classes from './queue.module.css';
import { RowContent } from './RowContent';

const ROW_HEIGHT = 52;

interface QueueListProps {
  triage: Triage;
  step: GradedStep | undefined;
  scroller: RefObject<HTMLDivElement | null>;
}

export function QueueList({ triage, step, scroller }: QueueListProps): ReactNode {
  // A new list is drawn in slices, after the bug on show.
  const ids = useDeferredValue(triage.list.data?.ids) ?? [];
  const virtualizer = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    paddingStart: 4,
    paddingEnd: 4,
  });
  const position = ids.indexOf(triage.currentId ?? '');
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
        {items.map(({ index, start }) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list holds the focus and the keys
          <div
            key={ids[index]}
            id={`row-${index}`}
            role="option"
            aria-selected={selected.size > 0 ? selected.has(ids[index]) : index === position}
            aria-setsize={ids.length}
            aria-posinset={index + 1}
            data-current={index === position || undefined}
            className={classes.row}
            style={{ top: start, height: ROW_HEIGHT }}
            onClick={(event) =>
              (event.ctrlKey || event.metaKey || event.shiftKey ? triage.toggle : triage.show)(ids[index])
            }
          >
            <RowContent
              id={ids[index]}
              step={index === position ? step : undefined}
              isSelected={selected.has(ids[index])}
            />
          </div>
        ))}
      </div>
    </div>
  );
}
