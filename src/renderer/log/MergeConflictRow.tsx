import { Button, Group, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { MergeConflict } from '../../shared/views';
import { act } from '../client/core';

export function MergeConflictRow({
  conflict: { id, about, ours, theirs, theirAuthor },
}: {
  conflict: MergeConflict;
}): ReactNode {
  return (
    <Group gap={6} wrap="nowrap">
      <IconAlertTriangle size={16} color="var(--warning)" aria-label="Disputed" style={{ flex: 'none' }} />
      <Text fz={13} flex={1}>
        On {about}, this copy says <b>{ours}</b> and {theirAuthor}'s says <b>{theirs}</b>.
      </Text>
      <Button
        variant="default"
        size="compact-xs"
        flex="none"
        onClick={() => act('resolveMergeConflict', { id, keep: 'ours' })}
      >
        Keep mine
      </Button>
      <Button
        variant="default"
        size="compact-xs"
        flex="none"
        onClick={() => act('resolveMergeConflict', { id, keep: 'theirs' })}
      >
        Take theirs
      </Button>
    </Group>
  );
}
