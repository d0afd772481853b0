import { Group } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import type { CommandId } from '../../../shared/commands';
import { CommandButton } from '../../commands/CommandButton';
import classes from '../triage.module.css';

const SHOWN: [CommandId, string][] = [
  ['assign', 'Assign'],
  ['needinfo', 'Ask'],
  ['duplicate', 'Duplicate'],
  ['unassigned', 'Park'],
  ['snooze', 'Snooze'],
];

export const DecisionBar = memo(({ selected }: { selected: number }): ReactNode => {
  return (
    <Group gap={0} className={classes.paneFoot} role="toolbar" aria-label="Decide">
      {selected > 0 && (
        <Group gap={6} w="100%" pb={4} pl={8} fz={13} fw={600}>
          <span role="status">{selected.toLocaleString('en')} selected</span>
          <CommandButton command="takeStep" variant="filled" ml="auto">
            Review their steps
          </CommandButton>
          <CommandButton command="selectAll">Clear</CommandButton>
        </Group>
      )}
      {SHOWN.map(([command, label]) => (
        <CommandButton key={command} command={command} isQuiet visibleFrom={command === 'assign' ? undefined : 'sm'}>
          {label}
        </CommandButton>
      ))}
      <CommandButton command="palette" isQuiet ml="auto">
        More
      </CommandButton>
    </Group>
  );
});
