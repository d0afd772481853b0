import { Button, Group, MultiSelect, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useRef, useState } from 'react';
import { QUEUE_VIEWS, type QueueQuery, type QueueView, queueQuerySchema } from '../../../shared/queue';
import type { GradedStep } from '../../../shared/steps';
import type { ProjectStatus } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { act, useCore } from '../../client/core';
import { CommandButton } from '../../commands/CommandButton';
import { Keys } from '../../commands/Keys';
import { useCommands } from '../../commands/registry';
import { Picker } from '../../dialogs/Picker';
import type { Triage } from '../state';
import classes from '../triage.module.css';
import { FilterDialog } from './FilterDialog';
import { activeFilters, usualOrder, viewQuery } from './filters';
import { QueueList } from './QueueList';

/** Asked once, where the tracker has several products. */
function ProductQuestion({ project }: { project: ProjectStatus }): ReactNode {
  const { data: all = [] } = useCore('products', {});
  const [products, setProducts] = useState<string[]>([]);
  if (all.length < 2) return null;
  return (
    <Group gap={6} align="end" wrap="nowrap" className={classes.paneHead} bg="var(--panel)">
      <MultiSelect
        size="xs"
        flex={1}
        miw={0}
        label="Which products do you triage?"
        placeholder={products.length > 0 ? '' : 'All of them'}
        searchable
        data={all}
        value={products}
        onChange={setProducts}
      />
      <Button flex="none" onClick={() => act('setPreferences', { ...project.preferences, products })}>
        Save
      </Button>
    </Group>
  );
}

interface QueuePaneProps {
  project: ProjectStatus;
  triage: Triage;
  /** That of the bug on show, which may be newer than its stored one. */
  step: GradedStep | undefined;
  /** The bug on show is waiting for its suggestions, which the views' counts must not hold up. */
  isRanking: boolean;
}

export function QueuePane({ project, triage, step, isRanking }: QueuePaneProps): ReactNode {
  const { query, setQuery, list } = triage;
  const { data: sizes } = useCore(
    'queueSizes',
    {},
    { placeholderData: keepPreviousData, enabled: list.isSuccess && !isRanking },
  );
  const [dialog, setDialog] = useState<'filter' | 'view' | null>(null);
  const search = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useCommands({
    search: () => search.current?.select(),
    filter: () => setDialog('filter'),
    group: () => setQuery({ ...query, order: query.order === 'step' ? usualOrder(query.view) : 'step' }),
    chooseView: () => setDialog('view'),
  });

  const views: { label: string; value: QueueQuery }[] = [
    ...(Object.entries(QUEUE_VIEWS) as [QueueView, string][]).map(([view, title]) => ({
      label: sizes?.[view] === undefined ? title : `${title} (${sizes[view].toLocaleString('en')})`,
      value: viewQuery(view),
    })),
    ...project.preferences.savedViews.map(({ name, query: value }) => ({ label: `★ ${name}`, value })),
  ];
  const exact = views.findLastIndex(
    ({ value }) => JSON.stringify(value) === JSON.stringify(queueQuerySchema.parse(query)),
  );
  const filters = activeFilters(query);

  return (
    <section className={classes.pane} style={{ gridArea: 'queue' }} aria-label="Queue">
      <Stack gap={6} className={classes.paneHead}>
        <Group gap={6} wrap="nowrap">
          <NativeSelect
            size="xs"
            flex={1}
            aria-label="View"
            data={views.map(({ label }, n) => ({ label, value: String(n) }))}
            value={String(exact >= 0 ? exact : views.findIndex(({ value }) => value.view === query.view))}
            onChange={(event) => {
              setQuery(views[Number(event.currentTarget.value)].value);
              scroller.current?.focus();
            }}
          />
          <CommandButton command="filter">Filter</CommandButton>
        </Group>
        <Group gap={6} wrap="nowrap">
          <TextInput
            flex={1}
            ref={search}
            size="xs"
            aria-label="Search"
            placeholder="Search"
            leftSection={<IconSearch size={14} />}
            rightSection={<Keys keys="/" />}
            value={query.search}
            maxLength={500}
            onChange={(event) => setQuery({ ...query, search: event.currentTarget.value })}
            onKeyDown={({ key }) => {
              if (key === 'Escape') setQuery({ ...query, search: '' });
              if (['Escape', 'Enter', 'ArrowDown'].includes(key)) scroller.current?.focus();
            }}
          />
          <CommandButton command="group" aria-pressed={query.order === 'step'}>
            Group
          </CommandButton>
        </Group>
        {filters.length > 0 && (
          <Group justify="space-between" wrap="nowrap" gap={4}>
            <Text size="xs" c="dimmed" truncate>
              {filters.join(' · ')}
            </Text>
            <Button variant="subtle" size="compact-xs" flex="none" onClick={() => setQuery(viewQuery(query.view))}>
              Clear
            </Button>
          </Group>
        )}
      </Stack>
      {project.preferences.products === null && <ProductQuestion project={project} />}
      <QueueList triage={triage} step={step} scroller={scroller} />
      <Group justify="space-between" wrap="nowrap" className={classes.paneFoot}>
        <Text size="xs" c="dimmed" pl={6} role="status">
          {list.error?.message ?? (list.data ? counted(list.data.total, 'bug') : 'Loading…')}
          {list.data &&
            list.data.total > list.data.ids.length &&
            `, ${list.data.ids.length.toLocaleString('en')} listed`}
        </Text>
        <Group gap={0} wrap="nowrap">
          <CommandButton command="plan" isQuiet>
            Plan
          </CommandButton>
          <CommandButton command="finishMeeting" isQuiet>
            Finish
          </CommandButton>
        </Group>
      </Group>
      {dialog === 'filter' && <FilterDialog project={project} triage={triage} onClose={() => setDialog(null)} />}
      {dialog === 'view' && (
        <Picker title="Go to a view" options={views} onPick={setQuery} onClose={() => setDialog(null)} />
      )}
    </section>
  );
}
