import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { COMMAND_GROUPS, commandsIn } from '../../shared/commands';
import type { ProjectStatus } from '../../shared/views';
import { transport } from '../client/transport';
import { Keys } from '../commands/Keys';
import { runCommand } from '../commands/registry';

export function ProjectMenu({ project }: { project: ProjectStatus }): ReactNode {
  return (
    <Menu position="bottom-start" width={320} transitionProps={{ duration: 0 }}>
      <Menu.Target>
        <Button
          variant="subtle"
          color="gray"
          c="var(--mantine-color-text)"
          size="compact-sm"
          maw={260}
          rightSection={<IconChevronDown size={14} />}
        >
          {project.name}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label style={{ overflowWrap: 'anywhere' }}>{project.path}</Menu.Label>
        {commandsIn(COMMAND_GROUPS.Project)
          .filter(([id]) => transport.isDesktop || id !== 'openProject')
          .map(([id, { title, keys }]) => (
            <Menu.Item key={id} rightSection={<Keys keys={keys} />} onClick={() => runCommand(id)}>
              {title}
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  );
}
