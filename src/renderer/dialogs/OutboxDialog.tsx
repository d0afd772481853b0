import { Button, Checkbox, Group, Modal, Stack, Table, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { OutboxItem } from '../../shared/lifecycle';
import type { Job, ProjectStatus } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { JobProgress } from '../shell/JobProgress';
import { Notice } from '../shell/Notice';
import type { Triage } from '../triage/state';
import { Connection } from './Connection';

const STATES: Record<OutboxItem['state'], string> = {
  waiting: 'Waiting',
  overtaken: 'Overtaken',
  withdrawn: 'Withdrawn',
  sending: 'Unconfirmed',
  sent: 'Sent',
  conflict: 'Conflict',
  failed: 'Failed',
};

interface OutboxProps {
  project: ProjectStatus;
  jobs: Job[];
  triage: Triage;
  onClose(): void;
}

export function OutboxDialog({ project, jobs, triage, onClose }: OutboxProps): ReactNode {
  const { trackerName } = project;
  const { data: waiting = [] } = useCore('outbox', {});
  const [connection, setConnection] = useState({
    url: project.syncSource?.url ?? project.trackerUrl ?? '',
    apiKey: '',
  });
  const [heldBack, setHeldBack] = useState<string[]>([]);
  const job = jobs.find((each) => each.kind === 'sending');
  const tried = job?.outcome?.state === 'done' ? job.outcome.result : [];
  const items = [...waiting, ...tried.filter(({ origin }) => !waiting.some((item) => item.origin === origin))];
  const sendable = waiting
    .filter(({ state, isDisputed }) => state !== 'conflict' && !isDisputed)
    .map(({ origin }) => origin);
  const origins = sendable.filter((origin) => !heldBack.includes(origin));
  // These are only read again, in case the tracker has come round.
  const inConflict = waiting.filter(({ state }) => state === 'conflict').map(({ origin }) => origin);

  return (
    <Modal opened title={`Send decisions to ${trackerName}`} size={920} onClose={onClose}>
      {items.length === 0 ? (
        <Notice title="The outbox is empty">
          Decisions that {trackerName} does not show yet wait here. Decide some bugs first.
        </Notice>
      ) : (
        <Stack gap="xs">
          <Table.ScrollContainer type="native" minWidth={0} maxHeight="42vh">
            <Table fz={13} stickyHeader>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Send</Table.Th>
                  <Table.Th>Bug</Table.Th>
                  <Table.Th>Change</Table.Th>
                  <Table.Th>State</Table.Th>
                  <Table.Th>Action</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {items.map(({ origin, bug, summary, action, comment, state, detail, isDisputed }) => (
                  <Table.Tr key={origin}>
                    <Table.Td>
                      <Checkbox
                        size="xs"
                        aria-label={`${bug}: ${action}`}
                        disabled={!sendable.includes(origin)}
                        checked={origins.includes(origin)}
                        onChange={(event) =>
                          setHeldBack(
                            event.currentTarget.checked
                              ? heldBack.filter((each) => each !== origin)
                              : [...heldBack, origin],
                          )
                        }
                      />
                    </Table.Td>
                    <Table.Td>
                      {bug} · {summary}
                    </Table.Td>
                    <Table.Td>
                      {action}
                      {comment && (
                        <Text size="xs" c="dimmed">
                          “{comment}”
                        </Text>
                      )}
                    </Table.Td>
                    <Table.Td>
                      {isDisputed ? 'Disputed' : STATES[state]}
                      <Text size="xs" c="dimmed">
                        {isDisputed ? 'Held back until it is settled, on the bug or in the Log.' : detail}
                      </Text>
                    </Table.Td>
                    <Table.Td>
                      {waiting.some((item) => item.origin === origin) && (
                        <Button
                          variant="default"
                          size="compact-xs"
                          aria-label={`Withdraw ${bug}: ${action}`}
                          onClick={() => triage.withdraw(bug, origin)}
                        >
                          Withdraw
                        </Button>
                      )}
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Table.ScrollContainer>
          <Group grow align="end">
            <Connection values={connection} onChange={setConnection} />
          </Group>
          <Group justify="space-between" wrap="nowrap" mt="xs">
            {job && !job.outcome ? (
              <JobProgress job={job} />
            ) : (
              <Text size="xs" role="status">
                {job?.outcome?.state === 'failed'
                  ? job.outcome.error
                  : `Each bug is read again first, and a change made since is never overwritten. ${trackerName} sends its usual mail.`}
              </Text>
            )}
            <Button
              flex="none"
              disabled={origins.length === 0 || job?.outcome === null}
              onClick={() => act('startSending', { origins: [...origins, ...inConflict], ...connection })}
            >
              Send {counted(origins.length, 'change')}
            </Button>
          </Group>
        </Stack>
      )}
    </Modal>
  );
}
