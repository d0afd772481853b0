import { Anchor, Button, Group, Modal, NativeSelect, Stack, TagsInput, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { messageOf } from '../../shared/errors';
import type { ProjectStatus } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act, call } from '../client/core';
import { Connection, type ConnectionValues, useGuessedTracker } from './Connection';

const USUAL_YEARS = [1, 2, 3, 5];

export function SyncDialog({ project, onClose }: { project?: ProjectStatus; onClose(): void }): ReactNode {
  const last = project?.syncSource;
  const [connection, setConnection] = useState<ConnectionValues>({
    url: last?.url ?? project?.trackerUrl ?? '',
    apiKey: '',
  });
  const [picked, setPicked] = useState(last?.products);
  const [years, setYears] = useState(last?.years ?? null);
  const lookUp = useMutation({
    mutationFn: (access: ConnectionValues) => call('findTracker', access),
    networkMode: 'always',
  });
  const isLookedUp = lookUp.variables?.url === connection.url;
  const guessed = useGuessedTracker(connection.url);
  const tracker = (isLookedUp && lookUp.data) || guessed;
  const problem = isLookedUp && (lookUp.error ? messageOf(lookUp.error) : lookUp.data?.problem);
  const products = picked ?? (tracker?.chosen.length ? tracker.chosen : (project?.preferences.products ?? []));
  const productsLabel = tracker ? tracker.guide.productsLabel : 'Products or projects';

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const { url, ...secrets } = connection;
    if (await act('startSync', { source: { url, products, years }, ...secrets })) onClose();
  }

  return (
    <Modal opened title={`Sync with ${tracker?.name ?? 'a tracker'}`} size={540} onClose={onClose}>
      <Stack component="form" gap="xs" onSubmit={submit}>
        <Text size="sm" c="dimmed">
          Fetches bugs, comments and history from Bugzilla, Jira or GitHub, the newest first, and later only what has
          changed. It changes nothing there.
        </Text>
        <Connection values={connection} onChange={setConnection} found={tracker} />
        {tracker && (
          <Text size="xs" c="dimmed">
            {tracker.guide.text}{' '}
            <Anchor href={tracker.guide.url} target="_blank" rel="noreferrer" inherit underline="always">
              Make one
            </Anchor>
          </Text>
        )}
        {productsLabel && (
          <TagsInput
            label={productsLabel}
            placeholder={products.length > 0 ? '' : 'All; or type a name and press Enter'}
            data={tracker?.products}
            limit={100}
            value={products}
            onChange={setPicked}
          />
        )}
        <NativeSelect
          label="Bugs to fetch"
          data={[
            { value: '', label: 'All' },
            ...[...new Set([...USUAL_YEARS, years ?? 1])].map((count) => ({
              value: String(count),
              label: `Those changed in the last ${count === 1 ? 'year' : counted(count, 'year')}`,
            })),
          ]}
          value={String(years ?? '')}
          onChange={(event) => setYears(Number(event.currentTarget.value) || null)}
        />
        <Group wrap="nowrap" mt="xs" gap="xs">
          <Text size="xs" role="status" flex={1}>
            {problem || (isLookedUp && lookUp.data && `Connected to ${lookUp.data.address}`)}
          </Text>
          <Button
            variant="default"
            loading={lookUp.isPending}
            disabled={!connection.url.trim()}
            onClick={() => lookUp.mutate(connection)}
          >
            Look up
          </Button>
          <Button type="submit">Sync</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
