import { Button, type ButtonProps } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import { COMMANDS, type CommandId, type CommandInfo } from '../../shared/commands';
import { Keys } from './Keys';
import { runCommand } from './registry';

const QUIET = { variant: 'subtle', color: 'gray', c: 'dimmed', px: 7, styles: { section: { marginLeft: 6 } } };

interface CommandButtonProps extends ButtonProps {
  command: CommandId;
  isQuiet?: boolean;
}

/** A button that teaches its own key. */
export const CommandButton = memo(({ command, isQuiet, children, ...props }: CommandButtonProps): ReactNode => {
  const { title, keys }: CommandInfo = COMMANDS[command];
  return (
    <Button
      variant="default"
      fw={500}
      px={8}
      rightSection={keys && <Keys keys={keys} />}
      onClick={() => runCommand(command)}
      {...(isQuiet && QUIET)}
      {...props}
    >
      {children ?? title}
    </Button>
  );
});
