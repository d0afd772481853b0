import { Group, Text, Tooltip } from '@mantine/core';
import { useDebouncedValue, useMounted } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { memo, type ReactNode } from 'react';
import { BACKEND_TITLES } from '../../shared/backends';
import type { Job, ProjectStatus } from '../../shared/views';
import { counted } from '../../shared/wording';
import { call } from '../client/core';
import { CommandButton } from '../commands/CommandButton';
import { formatAge, formatDate } from '../format';
import { JobProgress } from './JobProgress';
import classes from './shell.module.css';

const QUIET_MS = 3000;

export const StatusBar = memo(({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode => {
  // Finding out starts processes and may time them, which would slow other work and be skewed by it.
  const [isQuiet] = useDebouncedValue(useMounted() && jobs.every(({ outcome }) => outcome), QUIET_MS);
  const { data: backend } = useQuery({ queryKey: ['backend'], queryFn: () => call('backend', {}), enabled: isQuiet });
  const { bugs, lastActivity } = project;
  return (
    <footer className={classes.statusBar}>
      <Text size="xs" c="dimmed" truncate maw="40%">
        {counted(bugs, 'bug')}
        {lastActivity !== null && `, up to ${formatDate(lastActivity)} (${formatAge(lastActivity)})`}
      </Text>
      <Group flex={1} justify="center" wrap="nowrap" miw={0}>
        {jobs.map((job) => !job.outcome && <JobProgress key={job.id} job={job} />)}
        {project.undoLabel && jobs.every(({ outcome }) => outcome) && (
          <Group gap={6} wrap="nowrap" miw={0}>
            <Text size="xs" truncate role="status">
              {project.undoLabel}
            </Text>
            <CommandButton command="undo" variant="subtle" size="compact-xs" flex="none" />
          </Group>
        )}
      </Group>
      {backend && (
        <Tooltip label={backend.reason}>
          <Text size="xs" c="dimmed" flex="none" tabIndex={0} visibleFrom="md">
            Networks train on {BACKEND_TITLES[backend.name]}
          </Text>
        </Tooltip>
      )}
    </footer>
  );
});
