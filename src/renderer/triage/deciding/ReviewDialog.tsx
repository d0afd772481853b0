import { Button, Checkbox, Group, Modal, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { ModelName } from '../../../shared/models';
import { decisionsOf, describeStep, type GradedStep } from '../../../shared/steps';
import type { BugDecision } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { useRow } from '../../client/batched';
import { call } from '../../client/core';
import { DataTable } from '../../shell/DataTable';
import { Notice } from '../../shell/Notice';
import { GradeMark } from '../suggestions/GradeMark';

/** A batch must be short enough to be read. */
const MOST_REVIEWED = 100;

function BugName({ id }: { id: string }): ReactNode {
  return `${id} · ${useRow(id)?.summary ?? ''}`;
}

function StepName({ step }: { step: GradedStep }): ReactNode {
  return (
    <Group gap={6} wrap="nowrap" align="baseline">
      <GradeMark grade={step.grade} />
      <div>
        {describeStep(step)}
        <Text size="xs" c="dimmed">
          {step.kind === 'duplicate' && step.summary}
          {step.kind === 'needinfo' && step.text}
        </Text>
      </div>
    </Group>
  );
}

interface ReviewProps {
  ids: string[];
  model: ModelName | undefined;
  onAccept(decisions: BugDecision[]): void;
  onClose(): void;
}

/** The next steps of several bugs, to be read and then taken as one. Guesses are never among them. */
export function ReviewDialog({ ids, model, onAccept, onClose }: ReviewProps): ReactNode {
  // Not under the 'core' key: what the lead has read must not change before they accept it.
  const { data: suggestions, error } = useQuery({
    queryKey: ['review', ids],
    queryFn: () => call('suggest', { ids: ids.slice(0, MOST_REVIEWED), model, reporterApart: true }),
    gcTime: 0,
  });
  const leftOut = useSet<string>();
  const offered = suggestions?.filter(({ next }) => next.grade !== 'guess');
  const taken = offered?.filter(({ id }) => !leftOut.has(id)) ?? [];
  const guesses = (suggestions?.length ?? 0) - (offered?.length ?? 0);

  function accept(): void {
    onClose();
    onAccept(taken.flatMap(({ id, next }) => decisionsOf(next).map((decision) => ({ id, decision }))));
  }

  return (
    <Modal opened title={`Review the steps of ${counted(ids.length, 'bug')}`} size={900} onClose={onClose}>
      <div style={{ maxHeight: '56vh', overflowY: 'auto' }}>
        <DataTable
          rows={error ? [] : offered}
          keyOf={({ id }) => id}
          empty={
            <Notice title="Nothing to take at once">
              {error?.message ?? 'These steps are all guesses. Clear the selection, and decide them one by one.'}
            </Notice>
          }
          columns={[
            {
              heading: 'Take',
              cell: ({ id }) => (
                <Checkbox
                  size="xs"
                  aria-label={`Take the step of ${id}`}
                  checked={!leftOut.has(id)}
                  onChange={() => leftOut.delete(id) || leftOut.add(id)}
                />
              ),
            },
            { heading: 'Bug', cell: ({ id }) => <BugName id={id} /> },
            { heading: 'Step', cell: ({ next }) => <StepName step={next} /> },
          ]}
        />
      </div>
      {offered && offered.length > 0 && (
        <Group justify="space-between" wrap="nowrap" mt="sm">
          <Text size="xs" c="dimmed">
            {guesses > 0 && `Left for you to decide one by one: ${counted(guesses, 'guess', 'guesses')}. `}
            {ids.length > MOST_REVIEWED && `Only the first ${MOST_REVIEWED} bugs were looked at.`}
          </Text>
          <Button flex="none" autoFocus data-autofocus disabled={taken.length === 0} onClick={accept}>
            Take {counted(taken.length, 'step')}
          </Button>
        </Group>
      )}
    </Modal>
  );
}
