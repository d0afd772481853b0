import { Text } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import type { ProjectStatus } from '../../shared/views';
import { takeDroppedFiles } from '../client/files';
import classes from './shell.module.css';

const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;

/** Makes the whole window take a dropped file. */
export function DropTarget({ project }: { project: ProjectStatus | null }): ReactNode {
  const [isOver, setIsOver] = useState(false);
  function accept(event: DragEvent): void {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setIsOver(true);
  }
  // A drop on an element that the pointer has only just entered is refused unless that entry was accepted.
  useWindowEvent('dragenter', accept);
  useWindowEvent('dragover', accept);
  useWindowEvent('dragleave', (event) => event.relatedTarget === null && setIsOver(false));
  useWindowEvent('drop', (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setIsOver(false);
    void takeDroppedFiles([...(event.dataTransfer?.files ?? [])]);
  });
  if (!isOver) return null;
  return (
    <div className={classes.dropVeil}>
      <Text size="xl" fw={600}>
        {project && !project.isSample ? `Drop to add to ${project.name}` : 'Drop to start a project'}
      </Text>
    </div>
  );
}
