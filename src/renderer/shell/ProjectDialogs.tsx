import { type ReactNode, useState } from 'react';
import type { CommandId } from '../../shared/commands';
import type { Job, ProjectStatus } from '../../shared/views';
import { Palette, ShortcutSheet } from '../commands/Palette';
import { useCommands } from '../commands/registry';
import { BackendsDialog } from '../dialogs/BackendsDialog';
import { ExportDialog } from '../dialogs/ExportDialog';
import { ExportGuide } from '../dialogs/ExportGuide';
import { FinishDialog } from '../dialogs/FinishDialog';
import { OutboxDialog } from '../dialogs/OutboxDialog';
import { RepositoryDialog } from '../dialogs/RepositoryDialog';
import { SettingsDialog } from '../dialogs/SettingsDialog';
import { SyncDialog } from '../dialogs/SyncDialog';
import { TakeBackDialog } from '../dialogs/TakeBackDialog';
import { CleanUpDialog } from '../overview/CleanUpDialog';
import { WatchDialog } from '../overview/WatchDialog';
import type { Triage } from '../triage/state';
import { Contained } from './Contained';

interface ProjectDialogsProps {
  project: ProjectStatus;
  jobs: Job[];
  triage: Triage;
}

/** The dialogs that any screen can open, each by its command. One opened from another returns to it. */
export function ProjectDialogs({ project, jobs, triage }: ProjectDialogsProps): ReactNode {
  const [stack, setStack] = useState<CommandId[]>([]);
  const dialogs: Partial<Record<CommandId, (onClose: () => void) => ReactNode>> = {
    palette: (onClose) => <Palette onClose={onClose} />,
    shortcuts: (onClose) => <ShortcutSheet onClose={onClose} />,
    cleanUp: (onClose) => <CleanUpDialog onClose={onClose} />,
    keepWatch: (onClose) => <WatchDialog project={project} onClose={onClose} />,
    settings: (onClose) => <SettingsDialog project={project} onClose={onClose} />,
    repository: (onClose) => <RepositoryDialog onClose={onClose} />,
    backends: (onClose) => <BackendsDialog onClose={onClose} />,
    export: (onClose) => <ExportDialog project={project} onClose={onClose} />,
    exportGuide: (onClose) => <ExportGuide nextExportUrl={project.nextExportUrl} onClose={onClose} />,
    sync: (onClose) => <SyncDialog project={project} onClose={onClose} />,
    send: (onClose) => <OutboxDialog project={project} triage={triage} jobs={jobs} onClose={onClose} />,
    finishMeeting: (onClose) => (
      <FinishDialog trackerName={project.trackerName} onFinish={triage.startOver} onClose={onClose} />
    ),
    takeBackImport: (onClose) => (
      <TakeBackDialog lastImport={project.lastImport} jobs={jobs} onDone={triage.startOver} onClose={onClose} />
    ),
  };
  const without = (id: string, ids: CommandId[]): CommandId[] => ids.filter((each) => each !== id);
  useCommands(
    Object.fromEntries(
      Object.keys(dialogs).map((id) => [id, () => setStack((ids) => [...without(id, ids), id as CommandId])]),
    ),
  );
  return stack.map((id) => {
    const close = (): void => setStack((ids) => without(id, ids));
    return (
      <Contained key={id} name="That dialog" onFailure={close}>
        {/* Every open dialog hears Escape, and only the top one may obey. */}
        {dialogs[id]?.(() => id === stack.at(-1) && close())}
      </Contained>
    );
  });
}
