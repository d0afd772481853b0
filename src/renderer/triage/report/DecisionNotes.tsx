import { Button, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';

import type { BugDetail } from '../../../shared/views';
import { act } from '../../client/core';
import { formatDate } from '../../format';
import { MergeConflictRow } from '../../log/MergeConflictRow';
import classes from '../triage.module.css';

/** What has been decided on the bug, and anything that disagrees with it. */
export function DecisionNotes({ bug }: { bug: BugDetail }): ReactNode {
  const { id, decisions, mergeConflicts } = bug;
  if (decisions.length + mergeConflicts.length === 0) return null;
  return (
    <Stack gap={4} className={classes.paneHead} bg="var(--panel)" px={20}>
      {decisions.map(({ origin, decision, text, author, at, standing, state }) => (
        <Group key={origin} gap={6} wrap="nowrap">
          {state === 'conflict' ? (
            <IconAlertTriangle size={16} color="var(--opposes)" aria-label="Conflict" />
          ) : (
            <IconCheck size={16} />
          )}
          <Text size="sm" flex={1}>
            <b>{text}</b> · {author}, {formatDate(at)}. {standing}
          </Text>
          {state === 'conflict' && (
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => act('decide', { decisions: [{ id, decision }] })}
            >
              Keep my decision
            </Button>
          )}

          <Button variant="default" size="compact-xs" onClick={() => act('withdraw', { id, origin })}>
            Withdraw
          </Button>
        </Group>
      ))}
      {mergeConflicts.map((conflict) => (
        <MergeConflictRow key={conflict.id} conflict={conflict} />
      ))}
    </Stack>
  );
}
