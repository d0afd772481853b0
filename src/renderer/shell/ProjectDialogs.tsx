import { Button, Group, Modal, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Job, ProjectStatus } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { CommandButton } from '../commands/CommandButton';
import { Palette, ShortcutSheet } from '../commands/Palette';
import { useCommands } from '../commands/registry';
import { BackendsDialog } from '../dialogs/BackendsDialog';
import { ExportDialog } from '../dialogs/ExportDialog';
import { ExportGuide } from '../dialogs/ExportGuide';
import { OutboxDialog } from '../dialogs/OutboxDialog';
import { SettingsDialog } from '../dialogs/SettingsDialog';
import { SyncDialog } from '../dialogs/SyncDialog';

type DialogId =
  'palette' | 'shortcuts' | 'settings' | 'backends' | 'export' | 'exportGuide' | 'sync' | 'send' | 'finishMeeting';

function FinishDialog({ onClose }: { onClose(): void }): ReactNode {
  const left = useCore('queueSizes', {}).data?.meeting ?? 0;
  return (
    <Modal opened title="Finish this meeting" onClose={onClose}>
      <Text size="sm">
        {left > 0 && `${counted(left, 'undecided bug')} will move to the backlog. `}
        The next meeting starts with what the next import brings, and so do its minutes.
      </Text>
      <Group justify="end" gap="xs" mt="md">
        <CommandButton command="export">Export first</CommandButton>
        <Button data-autofocus onClick={() => act('finishMeeting', {}).then(onClose)}>
          Finish
        </Button>
      </Group>
    </Modal>
  );
}

/** The dialogs that any screen can open, each by its command. */
export function ProjectDialogs({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode {
  const [open, setOpen] = useState<DialogId | null>(null);
  const onClose = (): void => setOpen(null);
  const dialogs: Record<DialogId, ReactNode> = {
    palette: <Palette onClose={onClose} />,
    shortcuts: <ShortcutSheet onClose={onClose} />,
    settings: <SettingsDialog project={project} onClose={onClose} />,
    backends: <BackendsDialog onClose={onClose} />,
    export: <ExportDialog project={project} onClose={onClose} />,
    exportGuide: <ExportGuide nextExportUrl={project.nextExportUrl} onClose={onClose} />,
    sync: <SyncDialog project={project} onClose={onClose} />,
    send: <OutboxDialog project={project} jobs={jobs} onClose={onClose} />,
    finishMeeting: <FinishDialog onClose={onClose} />,
  };
  useCommands(Object.fromEntries(Object.keys(dialogs).map((id) => [id, () => setOpen(id as DialogId)])));
  return open && dialogs[open];
}
