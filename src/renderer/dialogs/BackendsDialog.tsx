import { Modal, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { BACKEND_TITLES, type BackendSurvey } from '../../shared/backends';
import { call, queryClient } from '../client/core';
import { DataTable } from '../shell/DataTable';

async function survey(): Promise<BackendSurvey> {
  const found = await call('surveyBackends', {});
  queryClient.setQueryData(['backend'], found.inUse);
  return found;
}

export function BackendsDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data, error } = useQuery({ queryKey: ['survey'], queryFn: survey });
  return (
    <Modal opened title="Where networks train" size={700} onClose={onClose}>
      <Text size="sm" mb="xs" role="status">
        {data
          ? `On ${BACKEND_TITLES[data.inUse.name]}. ${data.inUse.reason}`
          : (error?.message ?? 'Trying the GPU and the CPU, which takes a few seconds…')}
      </Text>
      {data && (
        <DataTable
          rows={data.trials}
          keyOf={({ name }) => name}
          empty={null}
          columns={[
            {
              heading: 'Way to compute',
              cell: ({ name }) => <span style={{ whiteSpace: 'nowrap' }}>{BACKEND_TITLES[name]}</span>,
            },
            { heading: 'Found', cell: ({ finding }) => finding },
            { heading: 'Bugs a second', cell: ({ bugsPerSecond }) => bugsPerSecond?.toFixed(0) },
          ]}
        />
      )}
    </Modal>
  );
}
