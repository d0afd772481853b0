import { Badge, Group, Menu, Tabs } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import icon from '../../../resources/icon.svg';
import { COMMAND_GROUPS } from '../../shared/commands';
import type { ProjectStatus } from '../../shared/views';
import { CommandItems, HeaderMenu } from './HeaderMenu';
import { ModelMenu } from './ModelMenu';
import classes from './shell.module.css';
import { ThemeToggle } from './ThemeToggle';

/** The Lab has a tab only while it is open. */
const TABS = ['Triage', 'Team', 'Accuracy', 'Log', 'Overview'];

export const Header = memo(({ project, screen }: { project: ProjectStatus; screen: string | null }): ReactNode => {
  return (
    <header className={classes.header}>
      <Group gap={4} flex={1} wrap="nowrap" miw={90}>
        <img src={icon} alt="Whofix" width={20} height={20} />
        <HeaderMenu title={project.name} isMain>
          <Menu.Label style={{ overflowWrap: 'anywhere' }}>{project.path}</Menu.Label>
          <CommandItems ids={Object.keys(COMMAND_GROUPS.Project)} />
        </HeaderMenu>
        {project.isSample && (
          <Badge variant="default" tt="none" fw={500} flex="none" visibleFrom="md">
            Invented sample
          </Badge>
        )}
      </Group>
      <Tabs.List className={classes.tabs}>
        {[...TABS, ...(screen === 'Lab' ? [screen] : [])].map((name) => (
          <Tabs.Tab key={name} value={name}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Group gap={0} flex={1} justify="end" wrap="nowrap">
        <ModelMenu project={project} />
        <HeaderMenu title="Help">
          <CommandItems ids={Object.keys(COMMAND_GROUPS.Help)} />
        </HeaderMenu>
        <ThemeToggle />
      </Group>
    </header>
  );
});
