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
import { Contained } from './Contained';

type DialogId =
  'palette' | 'shortcuts' | 'settings' | 'backends' | 'export' | 'exportGuide' | 'sync' | 'send' | 'finishMeeting';

function FinishDialog({ onFinish, onClose }: { onFinish(): void; onClose(): void }): ReactNode {
  const left = useCore('queueSizes', {}).data?.meeting ?? 0;
  return (
    <Modal opened title="Finish this meeting" onClose={onClose}>
      <Text size="sm">
        {left > 0 && `${counted(left, 'undecided bug')} will move to the backlog. `}
        The next meeting starts with what the next import brings, and so do its minutes.
      </Text>
      <Group justify="end" gap="xs" mt="md">
        <CommandButton command="export">Export first</CommandButton>
        <Button data-autofocus onClick={() => act('finishMeeting', {}).then(onFinish).then(onClose)}>
          Finish
        </Button>
      </Group>
    </Modal>
  );
}

interface ProjectDialogsProps {
  project: ProjectStatus;
  jobs: Job[];
  onFinish(): void;
}

/** The dialogs that any screen can open, each by its command. One opened from another returns to it. */
export function ProjectDialogs({ project, jobs, onFinish }: ProjectDialogsProps): ReactNode {
  const [stack, setStack] = useState<DialogId[]>([]);
  const dialogs: Record<DialogId, (onClose: () => void) => ReactNode> = {
    palette: (onClose) => <Palette onClose={onClose} />,
    shortcuts: (onClose) => <ShortcutSheet onClose={onClose} />,
    settings: (onClose) => <SettingsDialog project={project} onClose={onClose} />,
    backends: (onClose) => <BackendsDialog onClose={onClose} />,
    export: (onClose) => <ExportDialog project={project} onClose={onClose} />,
    exportGuide: (onClose) => <ExportGuide nextExportUrl={project.nextExportUrl} onClose={onClose} />,
    sync: (onClose) => <SyncDialog project={project} onClose={onClose} />,
    send: (onClose) => <OutboxDialog project={project} jobs={jobs} onClose={onClose} />,
    finishMeeting: (onClose) => <FinishDialog onFinish={onFinish} onClose={onClose} />,
  };
  const without = (id: string, ids: DialogId[]): DialogId[] => ids.filter((each) => each !== id);
  useCommands(
    Object.fromEntries(
      Object.keys(dialogs).map((id) => [id, () => setStack((ids) => [...without(id, ids), id as DialogId])]),
    ),
  );
  return stack.map((id) => {
    const close = (): void => setStack((ids) => without(id, ids));
    return (
      <Contained key={id} name="That dialog" onFailure={close}>
        {/* Every open dialog hears Escape, and only the top one may obey. */}
        {dialogs[id](() => id === stack.at(-1) && close())}
      </Contained>
    );
  });
}
