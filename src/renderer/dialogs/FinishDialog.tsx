import { Button, Group, List, Modal, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Decision } from '../../shared/decisions';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { CommandButton } from '../commands/CommandButton';

const UNSENT_LISTED = 5;

const DONE: Record<Decision['kind'], string> = {
  assign: 'assigned',
  keep: 'kept',
  accept: 'accepted',
  unassigned: 'parked',
  ask: 'put to a colleague',
  needinfo: 'put to the reporter',
  duplicate: 'marked as duplicates',
  close: 'closed',
  snooze: 'snoozed',
  move: 'moved',
  cc: 'CCs added',
  uncc: 'CCs removed',
  priority: 'priorities set',
  severity: 'severities set',
  milestone: 'milestones set',
  labels: 'labels changed',
  comment: 'comments',
  note: 'private notes',
  unassign: 'taken from their owner',
  reopen: 'reopened',
};

interface FinishDialogProps {
  trackerName: string;
  onFinish(): void;
  onClose(): void;
}

export function FinishDialog({ trackerName, onFinish, onClose }: FinishDialogProps): ReactNode {
  const { data: recap } = useCore('meetingRecap', {});
  const { data: outbox = [] } = useCore('outbox', {});

  async function finish(): Promise<void> {
    if (!(await act('finishMeeting', {}))) return;
    onFinish();
    onClose();
  }

  return (
    <Modal opened title="Finish this meeting" size={560} onClose={onClose}>
      {recap && (
        <Stack gap="sm" fz="sm">
          <Text fz={18} fw={600}>
            {counted(recap.bugs, 'bug')} decided
          </Text>
          <Group gap="4px 20px">
            {recap.byKind.map(([kind, count]) => (
              <span key={kind}>
                {DONE[kind][0].toUpperCase() + DONE[kind].slice(1)}: <b>{count.toLocaleString('en')}</b>
              </span>
            ))}
          </Group>
          {recap.unsent > 0 && (
            <Paper withBorder p="sm" bg="var(--panel)">
              <Text inherit fw={600} c="var(--warning)">
                {counted(recap.unsent, 'change is', 'changes are')} not in {trackerName} yet
              </Text>
              <List fz={13} my={6}>
                {outbox.slice(0, UNSENT_LISTED).map(({ origin, bug, action }) => (
                  <List.Item key={origin}>
                    {bug}: {action}
                  </List.Item>
                ))}
              </List>
              <CommandButton command="send">
                {outbox.length > UNSENT_LISTED ? 'See and send them all…' : 'Send…'}
              </CommandButton>
            </Paper>
          )}
          <Text inherit c="dimmed">
            {recap.undecided > 0 && `${counted(recap.undecided, 'undecided bug')} will move to the backlog. `}
            The next meeting, and its minutes, start with what the next import brings. Z undoes this.
          </Text>
        </Stack>
      )}
      <Group justify="end" gap="xs" mt="md">
        <CommandButton command="export" rightSection={null}>
          Save the minutes…
        </CommandButton>
        <Button data-autofocus onClick={finish}>
          Finish
        </Button>
      </Group>
    </Modal>
  );
}
