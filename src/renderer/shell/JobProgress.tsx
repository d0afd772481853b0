import { Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Job } from '../../shared/views';
import { roughDuration } from '../../shared/wording';
import { act } from '../client/core';

export function JobProgress({ job }: { job: Job }): ReactNode {
  const { stage, fraction, secondsLeft } = job.progress;
  return (
    <Group gap="xs" wrap="nowrap" miw={0}>
      <Progress value={100 * fraction} w={110} size="sm" flex="none" aria-label={job.title} />
      <Text size="xs" truncate>
        <b>{job.title}</b> · {stage}
        {secondsLeft !== undefined && ` · about ${roughDuration(secondsLeft)} left`}
      </Text>
      <Button variant="subtle" size="compact-xs" flex="none" onClick={() => act('cancelJob', { id: job.id })}>
        Cancel
      </Button>
    </Group>
  );
}
