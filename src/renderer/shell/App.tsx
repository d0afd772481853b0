import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useDeferredValue } from 'react';
import { useStatus } from '../client/core';
import { pickFiles } from '../client/files';
import { logFailure, openLog } from '../client/log-file';
import { transport } from '../client/transport';
import { useCommandKeys, useCommands } from '../commands/registry';
import { Welcome } from '../welcome/Welcome';
import { DropTarget } from './DropTarget';
import { Notice } from './Notice';
import { ProjectWindow } from './ProjectWindow';
import { usePointerRules } from './pointer';

export function App(): ReactNode {
  const { data, error } = useStatus();
  // A project's first screen is a lot to draw, and is drawn in slices.
  const status = useDeferredValue(data);
  useCommandKeys();
  usePointerRules();
  useWindowEvent('error', ({ error: thrown }) => logFailure(thrown));
  useWindowEvent('unhandledrejection', ({ reason }) => logFailure(reason));
  useCommands({
    openLog,
    import: () => pickFiles('exports'),
    ...(transport.isDesktop && { openProject: () => pickFiles('project') }),
  });
  if (error) return <Notice title="Whofix is not answering">{error.message}</Notice>;
  if (!status) return null;
  const { project, jobs } = status;
  return (
    <>
      {project ? <ProjectWindow key={project.path} project={project} jobs={jobs} /> : <Welcome jobs={jobs} />}
      <DropTarget project={project} />
    </>
  );
}
