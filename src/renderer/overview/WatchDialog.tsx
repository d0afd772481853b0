import { Button, Group, Modal, NativeSelect, NumberInput, Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Unattended } from '../../shared/unattended';
import type { ProjectStatus } from '../../shared/views';
import { attempt, call, queryClient, useCore } from '../client/core';

const INTERVALS = { '': 'Never', 15: 'Every 15 minutes', 60: 'Every hour', 240: 'Every 4 hours', 1440: 'Every day' };

interface WatchProps {
  project: ProjectStatus;
  onClose(): void;
}

function WatchForm({
  project: { syncSource, preferences },
  saved,
  onClose,
}: WatchProps & { saved: Unattended }): ReactNode {
  const [minutes, setMinutes] = useState(String(saved.sync?.minutes ?? ''));
  const [folder, setFolder] = useState(saved.folder ?? '');
  const [triageDays, setTriageDays] = useState<string | number>(preferences.triageDays);

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const sync = minutes && syncSource ? { url: syncSource.url, minutes: Number(minutes) } : null;
    const isSaved = await attempt(async () => {
      await call('setUnattended', { sync, folder: folder.trim() || null });
      await call('setPreferences', { ...preferences, triageDays: Number(triageDays) || preferences.triageDays });
    });
    await queryClient.invalidateQueries({ queryKey: ['core', 'unattended'] });
    if (isSaved) onClose();
  }

  return (
    <Stack component="form" gap="sm" onSubmit={save}>
      <Text size="sm" c="dimmed">
        While this project is open on this computer, Whofix can fetch news by itself. It tells you only of a severe bug
        with no owner, or a surge. It never decides or sends.
      </Text>
      <NativeSelect
        label="Sync"
        description={syncSource ? `From ${syncSource.url}` : 'Sync once by hand first.'}
        disabled={!syncSource}
        data={Object.entries(INTERVALS)
          .map(([value, label]) => ({ value, label }))
          .sort((a, b) => Number(a.value) - Number(b.value))}
        value={minutes}
        onChange={(event) => setMinutes(event.currentTarget.value)}
      />
      <TextInput
        label="Import the exports that arrive in this folder"
        placeholder="No folder"
        value={folder}
        onChange={(event) => setFolder(event.currentTarget.value)}
      />
      <NumberInput
        label="A bug should be triaged within this many days"
        min={1}
        max={365}
        allowDecimal={false}
        hideControls
        value={triageDays}
        onChange={setTriageDays}
      />
      <Group justify="end">
        <Button type="submit">Save</Button>
      </Group>
    </Stack>
  );
}

export function WatchDialog({ project, onClose }: WatchProps): ReactNode {
  const { data: saved } = useCore('unattended', {});
  return (
    <Modal opened title="Keep watch" size={500} onClose={onClose}>
      {saved && <WatchForm project={project} saved={saved} onClose={onClose} />}
    </Modal>
  );
}
