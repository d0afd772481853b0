import { Button, Checkbox, Group, Modal, NativeSelect, Table, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { countBy, largestFirst } from '../../../shared/collections';
import type { BugDecision } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { useCore } from '../../client/core';
import { formatChance } from '../../format';
import { Notice } from '../../shell/Notice';

interface PlanProps {
  ids: string[];
  onAccept(decisions: BugDecision[]): void;
  onClose(): void;
}

export function PlanDialog({ ids, onAccept, onClose }: PlanProps): ReactNode {
  const [includeUnsure, setIncludeUnsure] = useState(false);
  const { data: plan, error } = useCore('plan', { ids, includeUnsure }, { placeholderData: keepPreviousData });
  const { data: team } = useCore('team', {});
  const [edits, setEdits] = useState(new Map<string, string>());
  const rows =
    plan
      ?.map((bug) => ({ ...bug, login: edits.get(bug.id) ?? bug.login ?? '' }))
      .sort((a, b) => Number(a.reason !== null) - Number(b.reason !== null)) ?? [];
  const assigned = rows.filter(({ login }) => login);
  const loads = largestFirst(countBy(assigned, ({ login }) => login)).map(([login, added]) => {
    const member = team?.members.find((each) => each.login === login);
    return member ? `${member.name} +${added} (${member.load + added} of ${member.capacity})` : `${login} +${added}`;
  });

  function accept(): void {
    onClose();
    onAccept(assigned.map(({ id, login }) => ({ id, decision: { kind: 'assign', login } })));
  }

  return (
    <Modal opened title={`Plan ${counted(ids.length, 'bug')}`} size={900} onClose={onClose}>
      {rows.length === 0 ? (
        <Notice title={error ? 'No plan' : plan ? 'Nothing to plan' : 'Planning…'}>
          {error?.message ??
            (plan ? 'Open a view that has bugs in it.' : 'Finding the best fit within everyone’s capacity.')}
        </Notice>
      ) : (
        <>
          {(includeUnsure || rows.some(({ reason }) => reason !== null)) && (
            <Checkbox
              size="xs"
              mb="xs"
              label="Also plan the bugs with no confident suggestion"
              checked={includeUnsure}
              onChange={(event) => setIncludeUnsure(event.currentTarget.checked)}
            />
          )}
          <Table.ScrollContainer type="native" minWidth={0} maxHeight="54vh">
            <Table fz={13} verticalSpacing={3} stickyHeader>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Bug</Table.Th>
                  <Table.Th w={280}>Assign to</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {rows.map(({ id, summary, login, reason, candidates }) => (
                  <Table.Tr key={id}>
                    <Table.Td>
                      {id} · {summary}
                    </Table.Td>
                    <Table.Td>
                      <NativeSelect
                        size="xs"
                        aria-label={`Assign bug ${id} to`}
                        value={login}
                        data={[
                          { value: '', label: reason ? `Left out: ${reason.toLowerCase()}` : 'Leave out' },
                          ...candidates.map((each) => ({
                            value: each.login,
                            label: `${each.name} · ${formatChance(each.probability)}`,
                          })),
                        ]}
                        onChange={(event) => setEdits(new Map(edits).set(id, event.currentTarget.value))}
                      />
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          </Table.ScrollContainer>
          <Group justify="space-between" wrap="nowrap" mt="sm">
            <Text size="xs" c="dimmed">
              {loads.join(' · ') ||
                'No bug here has a confident suggestion with room to take it. You can still pick people above.'}
            </Text>
            <Button flex="none" autoFocus data-autofocus disabled={assigned.length === 0} onClick={accept}>
              Assign {counted(assigned.length, 'bug')}
            </Button>
          </Group>
        </>
      )}
    </Modal>
  );
}
