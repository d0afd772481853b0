import { Button, Group, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LastImport } from '../../shared/imports';
import type { Job } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act } from '../client/core';
import { formatMoment } from '../format';

interface TakeBackProps {
  lastImport: LastImport | null;
  jobs: Job[];
  onDone(): void;
  onClose(): void;
}

export function TakeBackDialog({ lastImport, jobs, onDone, onClose }: TakeBackProps): ReactNode {
  async function takeBack(): Promise<void> {
    if (!(await act('takeBackImport', {}))) return;
    // Its summary no longer holds.
    for (const { id, kind } of jobs) if (kind === 'import') void act('dismissJob', { id });
    onDone();
    onClose();
  }

  return (
    <Modal opened title="Take back the last import" onClose={onClose}>
      <Text size="sm">
        {lastImport
          ? `The import of ${formatMoment(lastImport.at)} added ${counted(lastImport.added, 'bug')} and changed ${lastImport.updated.toLocaleString('en')}. All of that is put back, except for text that it removed. Your decisions stay, and you can import the file again.`
          : 'There is no import to take back; only the last one can be.'}
      </Text>
      <Group justify="end" gap="xs" mt="md">
        <Button variant="default" data-autofocus onClick={onClose}>
          Cancel
        </Button>
        <Button disabled={!lastImport} onClick={takeBack}>
          Take it back
        </Button>
      </Group>
    </Modal>
  );
}
