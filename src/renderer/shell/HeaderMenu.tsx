import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { COMMANDS, type CommandId, type CommandInfo } from '../../shared/commands';
import { Keys } from '../commands/Keys';
import { isAvailable, runCommand } from '../commands/registry';

interface HeaderMenuProps {
  title: string;
  /** For a screen reader, where the title alone says too little. */
  label?: string;
  isMain?: boolean;
  children: ReactNode;
}

export function HeaderMenu({ title, label, isMain, children }: HeaderMenuProps): ReactNode {
  return (
    // The focus goes back to the page, where Enter takes the next step.
    <Menu returnFocus={false} position={isMain ? 'bottom-start' : 'bottom-end'} width={320}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          c={isMain ? 'var(--mantine-color-text)' : 'dimmed'}
          fw={isMain ? 600 : 500}
          fz={13}
          px={8}
          maw={240}
          flex={isMain ? '0 1 auto' : 'none'}
          aria-label={label}
          rightSection={<IconChevronDown size={13} />}
        >
          {title}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>{children}</Menu.Dropdown>
    </Menu>
  );
}

/** Those of the commands that can be run here. */
export function CommandItems({ ids }: { ids: string[] }): ReactNode {
  return (ids as CommandId[]).filter(isAvailable).map((id) => {
    const { title, keys }: CommandInfo = COMMANDS[id];
    return (
      <Menu.Item key={id} rightSection={<Keys keys={keys} />} onClick={() => runCommand(id)}>
        {title}
      </Menu.Item>
    );
  });
}
