import { Paper, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { isBelowTarget, TRACK_RECORD_COLUMNS, trackRecordVerdict } from '../../shared/track-record';
import { useCore } from '../client/core';
import { DataTable } from '../shell/DataTable';

/** How the suggestions have fared in this project's real use, as opposed to a replay. */
export function TrackRecord(): ReactNode {
  const { data: record } = useCore('trackRecord', {});
  if (!record) return null;
  return (
    <Paper component="section" withBorder p="md" aria-label="Track record">
      <Title order={3} size="h5" mb={4}>
        In your meetings so far
      </Title>
      <Text
        size="sm"
        mb={record.rows.length > 0 ? 'xs' : 0}
        {...(isBelowTarget(record) && { c: 'var(--warning)', fw: 600 })}
      >
        {trackRecordVerdict(record)}
      </Text>
      <DataTable
        rows={record.rows}
        keyOf={({ kind, grade }) => `${kind} ${grade}`}
        columns={TRACK_RECORD_COLUMNS}
        empty={null}
      />
      {record.rows.length > 0 && (
        <Text size="xs" c="dimmed" mt="xs">
          A step is judged when its bug closes, or after 180 days. An assignment that you took is right only if that
          person resolved or committed the fix or, where the export does not say, if it was fixed without being handed
          on. A duplicate or a parking that you took is not judged. It has stuck if it has not come back in two weeks; a
          question has stuck if it was answered.
        </Text>
      )}
    </Paper>
  );
}
