import { Button, Group, Modal, Stack, TagsInput, Text } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { ProjectStatus } from '../../shared/views';
import { act } from '../client/core';
import { Connection } from './Connection';

export function SyncDialog({ project, onClose }: { project?: ProjectStatus; onClose(): void }): ReactNode {
  const [connection, setConnection] = useState({
    url: project?.syncSource?.url ?? project?.trackerUrl ?? '',
    apiKey: '',
  });
  const [products, setProducts] = useState(project?.syncSource?.products ?? project?.preferences.products ?? []);

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await act('startSync', { source: { url: connection.url, products }, apiKey: connection.apiKey })) onClose();
  }

  return (
    <Modal opened title="Sync with Bugzilla" size={520} onClose={onClose}>
      <Stack component="form" gap="xs" onSubmit={submit}>
        <Text size="sm" c="dimmed">
          Fetches bugs, comments and history, and later only what has changed. It changes nothing in Bugzilla. A key is
          needed only for restricted bugs and whole logins.
        </Text>
        <Connection values={connection} onChange={setConnection} />
        <TagsInput
          label="Products"
          placeholder={products.length > 0 ? '' : 'All; or type a name and press Enter'}
          value={products}
          onChange={setProducts}
        />
        <Group justify="end" mt="xs">
          <Button type="submit">Sync</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
