import { Button, Checkbox, Group, Modal, NativeSelect, Table, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { countBy, largestFirst } from '../../../shared/collections';
import { decisionsOf, describeStep, type Step } from '../../../shared/steps';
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

/** A row's choice is a login, nothing, or this, which no login can be. */
const AS_PROPOSED = '\n';
const choiceFor = (step: Step | null): string => (!step ? '' : step.kind === 'assign' ? step.login : AS_PROPOSED);

export function PlanDialog({ ids, onAccept, onClose }: PlanProps): ReactNode {
  const [includeUnsure, setIncludeUnsure] = useState(false);
  const [steps, setSteps] = useState(false);
  const { data: plan, error } = useCore('plan', { ids, includeUnsure, steps }, { placeholderData: keepPreviousData });
  const { data: team } = useCore('team', {});
  const [edits, setEdits] = useState(new Map<string, string>());
  const rows =
    plan
      ?.map((bug) => ({ ...bug, choice: edits.get(bug.id) ?? choiceFor(bug.step) }))
      .sort((a, b) => Number(a.reason !== null) - Number(b.reason !== null)) ?? [];
  const taken = rows.filter(({ choice }) => choice);
  const decisions = taken.flatMap(({ id, choice, step }) =>
    (choice === AS_PROPOSED && step ? decisionsOf(step) : [{ kind: 'assign' as const, login: choice }]).map(
      (decision) => ({ id, decision }),
    ),
  );
  const assigned = decisions.flatMap(({ decision }) => (decision.kind === 'assign' ? decision : []));
  const loads = largestFirst(countBy(assigned, ({ login }) => login)).map(([login, added]) => {
    const member = team?.members.find((each) => each.login === login);
    return member ? `${member.name} +${added} (${member.load + added} of ${member.capacity})` : `${login} +${added}`;
  });

  function accept(): void {
    onClose();
    onAccept(decisions);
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
          <Group mb="xs">
            <Checkbox
              size="xs"
              label="Every kind of step that is sure or likely"
              checked={steps}
              onChange={(event) => {
                setSteps(event.currentTarget.checked);
                setEdits(new Map());
              }}
            />
            <Checkbox
              size="xs"
              label="Also plan the bugs with no confident suggestion"
              checked={includeUnsure}
              onChange={(event) => setIncludeUnsure(event.currentTarget.checked)}
            />
          </Group>
          <Table.ScrollContainer type="native" minWidth={0} maxHeight="54vh">
            <Table fz={13} verticalSpacing={3} stickyHeader>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>Bug</Table.Th>
                  <Table.Th w={280}>{steps ? 'Step' : 'Assign to'}</Table.Th>
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {rows.map(({ id, summary, choice, step, reason, candidates }) => (
                  <Table.Tr key={id}>
                    <Table.Td>
                      {id} · {summary}
                    </Table.Td>
                    <Table.Td>
                      <NativeSelect
                        size="xs"
                        aria-label={`Assign bug ${id} to`}
                        value={choice}
                        data={[
                          { value: '', label: reason ? `Left out: ${reason.toLowerCase()}` : 'Leave out' },
                          ...(step && !candidates.some(({ login }) => login === choiceFor(step))
                            ? [{ value: choiceFor(step), label: describeStep(step) }]
                            : []),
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
                (taken.length === 0 &&
                  'No bug here has a sure assignment with room to take it. You can still pick people above.')}
            </Text>
            <Button flex="none" autoFocus data-autofocus disabled={taken.length === 0} onClick={accept}>
              {steps ? 'Decide' : 'Assign'} {counted(taken.length, 'bug')}
            </Button>
          </Group>
        </>
      )}
    </Modal>
  );
}
