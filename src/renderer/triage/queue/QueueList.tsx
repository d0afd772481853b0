import { Group, Text } from '@mantine/core';
import { IconCheck, IconSquareCheckFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, type RefObject, useDeferredValue, useEffect } from 'react';
import { batchedSuggestion, useRow } from '../../client/batched';
import { formatChance } from '../../format';
import type { Triage } from '../state';
import classes from '../triage.module.css';

const ROW_HEIGHT = 54;

const RowContent = memo(({ id, isSelected }: { id: string; isSelected: boolean }): ReactNode => {
  const row = useRow(id);
  const { data: suggestion } = useQuery({
    queryKey: ['core', 'first suggestion', id],
    queryFn: () => batchedSuggestion.load(id),
    enabled: row?.decisions.length === 0 && !row.resolution,
  });
  const first = suggestion?.candidates[0];
  const verdict = row?.decisions[0] ?? row?.resolution?.toLowerCase();
  return (
    <>
      <Group gap={6} wrap="nowrap">
        {isSelected && <IconSquareCheckFilled size={16} color="var(--mantine-color-anchor)" style={{ flex: 'none' }} />}
        <Text size="sm" fw={500} truncate>
          {row ? row.summary || '(no summary)' : '…'}
        </Text>
      </Group>
      <Group gap={8} wrap="nowrap" justify="space-between" mt={2}>
        <Text size="xs" c="dimmed" truncate>
          {[id, row?.component].filter(Boolean).join(' · ')}
        </Text>
        <Text
          size="xs"
          truncate
          flex="none"
          maw="58%"
          c={suggestion?.isConfident && !verdict ? 'var(--mantine-color-anchor)' : 'dimmed'}
        >
          {row?.decisions[0] && <IconCheck size={11} />}{' '}
          {verdict ||
            (first &&
              (suggestion.isConfident === false
                ? `maybe ${first.name}`
                : `${formatChance(first.probability)} ${first.name}`))}
        </Text>
      </Group>
    </>
  );
});

export function QueueList({
  triage,
  scroller,
}: {
  triage: Triage;
  scroller: RefObject<HTMLDivElement | null>;
}): ReactNode {
  // A new list is drawn in slices, after the bug on show.
  const ids = useDeferredValue(triage.list.data?.ids) ?? [];
  const virtualizer = useVirtualizer({
    count: ids.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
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
      className={classes.scroller}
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
            <RowContent id={ids[index]} isSelected={selected.has(ids[index])} />
          </div>
        ))}
      </div>
    </div>
  );
}
