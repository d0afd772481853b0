import { Badge, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { CommandId } from '../../../shared/commands';
import { CommandButton } from '../../commands/CommandButton';
import classes from '../triage.module.css';

const SHOWN: [CommandId, string][] = [
  ['assign', 'Assign'],
  ['needinfo', 'Needs info'],
  ['duplicate', 'Duplicate'],
  ['close', 'Close'],
  ['move', 'Move'],
  ['snooze', 'Snooze'],
];

export function DecisionBar({ selected }: { selected: number }): ReactNode {
  return (
    <Group gap={6} className={classes.paneFoot} role="toolbar" aria-label="Decide">
      {selected > 0 && (
        <Badge size="lg" radius="sm" tt="none" role="status">
          {selected.toLocaleString('en')} selected
        </Badge>
      )}
      {SHOWN.map(([command, label]) => (
        <CommandButton key={command} command={command}>
          {label}
        </CommandButton>
      ))}
    </Group>
  );
}
