import { Button, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { COMMANDS, type CommandId, type CommandInfo } from '../../shared/commands';
import { Keys } from './Keys';
import { runCommand } from './registry';

/** A button that teaches its own key. */
export function CommandButton({ command, children, ...props }: ButtonProps & { command: CommandId }): ReactNode {
  const { title, keys }: CommandInfo = COMMANDS[command];
  return (
    <Button
      variant="default"
      fw={500}
      px={8}
      rightSection={keys && <Keys keys={keys} />}
      onClick={() => runCommand(command)}
      {...props}
    >
      {children ?? title}
    </Button>
  );
}
