import { Button, Group, Modal, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { QUEUE_ORDERS, type QueueQuery, queueQuerySchema } from '../../../shared/queue';
import type { ProjectStatus } from '../../../shared/views';
import { act, useCore } from '../../client/core';
import { productsIn } from '../../dialogs/choices';
import type { Triage } from '../state';

const AGES = {
  7: 'Filed in the last week',
  31: 'Filed in the last month',
  92: 'Filed in the last quarter',
  365: 'Filed in the last year',
};
const CONFIDENCES = { confident: 'Confident', unsure: 'No confident suggestion' };

const itemsOf = (labels: Record<string, string>): { value: string; label: string }[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

export function activeFilters({
  product,
  component,
  severity,
  maxAgeDays,
  confidence,
  heldBy,
  suits,
  order,
}: QueueQuery): string[] {
  return [
    product,
    component,
    severity,
    maxAgeDays && `last ${maxAgeDays} days`,
    confidence && CONFIDENCES[confidence],
    heldBy && `held by ${heldBy}`,
    suits && `suits ${suits}`,
    order !== 'newest' && QUEUE_ORDERS[order],
  ].flatMap((text) => text || []);
}

export function FilterDialog({
  project,
  triage,
  onClose,
}: {
  project: ProjectStatus;
  triage: Triage;
  onClose(): void;
}): ReactNode {
  const { query, setQuery } = triage;
  const { data: choices } = useCore('choices', {});
  const [name, setName] = useState('');
  const components = choices?.components
    .filter(({ product }) => !query.product || product === query.product)
    .map(({ component }) => component);
  const others = project.preferences.savedViews.filter((view) => view.name !== name.trim());
  const saveViews = (savedViews: typeof others): Promise<void> =>
    act('setPreferences', { ...project.preferences, savedViews }).then(onClose);

  function select(
    label: string,
    field: keyof QueueQuery,
    data: (string | { value: string; label: string })[],
  ): ReactNode {
    function change(text: string): void {
      const value = field === 'maxAgeDays' ? Number(text) : text;
      setQuery(
        queueQuerySchema.parse({
          ...query,
          ...(field === 'product' && { component: undefined }),
          [field]: value || undefined,
        }),
      );
    }
    const any = field === 'order' ? [] : [{ value: '', label: 'Any' }];
    return (
      <NativeSelect
        size="xs"
        label={label}
        data={[...any, ...data]}
        value={String(query[field] ?? '')}
        onChange={(event) => change(event.currentTarget.value)}
        data-autofocus={field === 'product' || undefined}
      />
    );
  }

  return (
    <Modal opened title="Filter and sort" size={520} onClose={onClose} overlayProps={{ backgroundOpacity: 0.2 }}>
      <SimpleGrid cols={2} spacing="xs">
        {select('Product', 'product', productsIn(choices))}
        {select('Component', 'component', [...new Set(components)].filter(Boolean).sort())}
        {select('Severity', 'severity', choices?.values.severity ?? [])}
        {select('Age', 'maxAgeDays', itemsOf(AGES))}
        {select('Confidence', 'confidence', itemsOf(CONFIDENCES))}
        {select('Order', 'order', itemsOf(QUEUE_ORDERS))}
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
        <Button onClick={onClose}>Done</Button>
      </Group>
    </Modal>
  );
}
