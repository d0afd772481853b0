import {
  Button,
  type ComboboxData,
  Group,
  Modal,
  MultiSelect,
  NativeSelect,
  SimpleGrid,
  TextInput,
} from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { QUEUE_ORDERS, type QueueQuery, queueQuerySchema } from '../../../shared/queue';
import type { ProjectStatus } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { act, useCore } from '../../client/core';
import { personItems } from '../../dialogs/choices';
import type { Triage } from '../state';
import { FILTER_WORDS, LIST_FILTERS, type ListFilter } from './filters';

const AGES = { 7: 'In the last week', 31: 'In the last month', 92: 'In the last quarter', 365: 'In the last year' };

const itemsOf = (labels: Record<string, string> = {}): { value: string; label: string }[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

interface FilterDialogProps {
  project: ProjectStatus;
  triage: Triage;
  onClose(): void;
}

export function FilterDialog({ project, triage: { query, setQuery, list }, onClose }: FilterDialogProps): ReactNode {
  const { data: products = [] } = useCore('products', {});
  const { data: choices } = useCore('choices', {});
  const [name, setName] = useState('');
  const change = (field: keyof QueueQuery, value: unknown): void =>
    setQuery(queueQuerySchema.parse({ ...query, [field]: value || undefined }));
  const components = choices?.components
    .filter(({ product }) => !query.products || query.products.includes(product))
    .map(({ component }) => component);
  const people = personItems(choices);
  const offered: Partial<Record<ListFilter, ComboboxData>> = {
    products,
    components: [...new Set(components)].filter(Boolean).sort(),
    labels: choices?.values.labels,
    types: choices?.values.type,
    severities: choices?.values.severity,
    priorities: choices?.values.priority,
    milestones: choices?.values.milestone,
    reporters: people,
    holders: people,
  };
  const others = project.preferences.savedViews.filter((view) => view.name !== name.trim());
  const saveViews = (savedViews: typeof others): Promise<void> =>
    act('setPreferences', { ...project.preferences, savedViews }).then(onClose);

  return (
    <Modal opened title="Filter and sort" size={640} onClose={onClose} overlayProps={{ backgroundOpacity: 0.2 }}>
      <SimpleGrid cols={2} spacing="xs">
        <NativeSelect
          size="xs"
          label="Order"
          data-autofocus
          data={itemsOf(QUEUE_ORDERS)}
          value={query.order}
          onChange={(event) => change('order', event.currentTarget.value)}
        />
        <NativeSelect
          size="xs"
          label="Filed"
          data={[{ value: '', label: 'At any time' }, ...itemsOf(AGES)]}
          value={String(query.maxAgeDays ?? '')}
          onChange={(event) => change('maxAgeDays', Number(event.currentTarget.value))}
        />
        {(Object.entries(LIST_FILTERS) as [ListFilter, string][]).map(([field, label]) => {
          const data = offered[field] ?? itemsOf(FILTER_WORDS[field]);
          return (
            (data.length > 0 || query[field]) && (
              <MultiSelect
                key={field}
                size="xs"
                label={label}
                placeholder={query[field] ? '' : 'Any'}
                searchable
                selectFirstOptionOnChange
                limit={50}
                data={data}
                value={query[field] ?? []}
                onChange={(values) => change(field, values.length > 0 && values)}
              />
            )
          );
        })}
      </SimpleGrid>
      <Group gap="xs" align="end" mt="md">
        <TextInput
          size="xs"
          flex={1}
          label="Name of a saved view"
          value={name}
          onChange={(event) => setName(event.currentTarget.value)}
        />
        {others.length < project.preferences.savedViews.length && (
          <Button variant="default" onClick={() => saveViews(others)}>
            Delete
          </Button>
        )}
        <Button variant="default" disabled={!name.trim()} onClick={() => saveViews([...others, { name, query }])}>
          Save view
        </Button>
        <Button onClick={onClose}>Show {counted(list.data?.total ?? 0, 'bug')}</Button>
      </Group>
    </Modal>
  );
}
