import { Container, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ProjectStatus } from '../../shared/views';
import { useCore } from '../client/core';
import { CommandButton } from '../commands/CommandButton';
import { formatMoment } from '../format';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import { Peeking } from '../triage/report/PeekDialog';
import { MergeConflictRow } from './MergeConflictRow';
import { StepLabel } from './StepLabel';

export function LogScreen({ project }: { project: ProjectStatus }): ReactNode {
  const { data: steps } = useCore('log', {});
  const { data: conflicts } = useCore('mergeConflicts', {});
  return (
    <Peeking>
      <Container size="lg" py="md">
        <Group gap="xs" mb="xs">
          <Title order={2} size="h4" mr="auto">
            Log
          </Title>
          <CommandButton command="undo" disabled={!project.undoLabel} />
          <CommandButton command="redo" disabled={!project.redoLabel} />
          <CommandButton command="export" />
          <CommandButton command="send" />
        </Group>
        <Text size="sm" c="dimmed" mb="sm">
          Drop a colleague's copy of this project on the window to merge their decisions, leave and rules.
        </Text>
        <Stack gap={6} mb="sm">
          {conflicts?.map((conflict) => (
            <MergeConflictRow key={conflict.id} conflict={conflict} />
          ))}
        </Stack>
        <DataTable
          rows={steps}
          keyOf={({ id }) => id}
          empty={
            <Notice
              title="Nothing decided yet"
              action={<CommandButton command="showTriage">Go to the queue</CommandButton>}
            >
              Each decision is listed here, with who made it and when.
            </Notice>
          }
          columns={[
            { heading: 'When', cell: ({ at }) => <span style={{ whiteSpace: 'nowrap' }}>{formatMoment(at)}</span> },
            { heading: 'Who', cell: ({ author }) => author },
            { heading: 'What', cell: (step) => <StepLabel step={step} /> },
          ]}
        />
      </Container>
    </Peeking>
  );
}
