import { Button, Checkbox, Group, Modal, Tabs, Text } from '@mantine/core';
import { useSet } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { CLEAN_UPS, type CleanUpBatch, type CleanUpKind } from '../../shared/overview';
import { counted } from '../../shared/wording';
import { attempt, call } from '../client/core';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import { BugLink } from '../triage/report/BugLink';
import { Peeking } from '../triage/report/PeekDialog';

const WHEN_EMPTY: Record<CleanUpKind, string> = {
  duplicates: 'No bug in triage is likely to be a duplicate.',
  committed: 'No commit claims to fix an open bug. This needs the git repository, which the Models menu takes.',
  unanswered: 'No question has gone unanswered for a month past its time.',
  orphaned: 'Nobody who has left holds an open bug.',
  hopeless: 'No bug has lain untouched for a year with under a 3% chance of a fix.',
};

interface BatchProps {
  batch: CleanUpBatch;

  onDecided(): unknown;
}

function Batch({ batch: { kind, total, items }, onDecided }: BatchProps): ReactNode {
  const leftOut = useSet<string>();
  const [isBusy, setIsBusy] = useState(false);
  const taken = items.filter(({ id }) => !leftOut.has(id));
  const closes = kind !== 'orphaned' && kind !== 'hopeless';

  async function accept(): Promise<void> {
    setIsBusy(true);
    await attempt(() => call('decide', { decisions: taken }).then(onDecided));
    setIsBusy(false);
  }

  return (
    <>
      <div style={{ height: '50vh', overflowY: 'auto' }}>
        <DataTable
          rows={items}
          keyOf={({ id }) => id}
          empty={<Notice title="Nothing here">{WHEN_EMPTY[kind]}</Notice>}
          columns={[
            {
              heading: 'Take',
              cell: ({ id }) => (
                <Checkbox
                  size="xs"
                  aria-label={`Take ${id}`}
                  checked={!leftOut.has(id)}
                  onChange={() => leftOut.delete(id) || leftOut.add(id)}
                />
              ),
            },
            {
              heading: 'Bug',
              cell: ({ id, summary, evidence }) => (
                <>
                  <BugLink id={id} text={id}>
                    {id}
                  </BugLink>{' '}
                  {summary}
                  <Text size="xs" c="dimmed">
                    {evidence}
                  </Text>
                </>
              ),
            },
            {
              heading: 'Decision',
              cell: ({ action, decision }) => (
                <>
                  {action}
                  <Text size="xs" c="dimmed" maw={260}>
                    {'text' in decision && `“${decision.text}”`}
                  </Text>
                </>
              ),
            },
          ]}
        />
      </div>
      <Group justify="space-between" wrap="nowrap" mt="sm">
        <Text size="xs" c="dimmed">
          {total > items.length && `The first ${items.length} of ${total.toLocaleString('en')}. `}
          It is one step, which you can undo. Nothing reaches the tracker until you send.
        </Text>
        <Button flex="none" disabled={taken.length === 0 || isBusy} onClick={accept}>
          {closes ? 'Close' : kind === 'hopeless' ? 'Park' : 'Decide'} {counted(taken.length, 'bug')}
        </Button>
      </Group>
    </>
  );
}

export function CleanUpDialog({ onClose }: { onClose(): void }): ReactNode {
  // Not under the 'core' key: what the lead has read must not change before they accept it.
  const { data: batches, error } = useQuery({
    queryKey: ['clean-ups'],
    queryFn: () => call('cleanUps', {}),
    gcTime: 0,
  });
  const [isPeeking, setIsPeeking] = useState(false);
  return (
    <Modal opened title="Clean up the backlog" size={1000} onClose={() => !isPeeking && onClose()}>
      {batches ? (
        <Tabs defaultValue={(batches.find(({ total }) => total > 0) ?? batches[0]).kind} keepMounted={false}>
          <Tabs.List mb="xs">
            {batches.map(({ kind, total }) => (
              <Tabs.Tab key={kind} value={kind} fz={13} px={10}>
                {CLEAN_UPS[kind]} ({total.toLocaleString('en')})
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {batches.map((batch) => (
            <Tabs.Panel key={batch.kind} value={batch.kind}>
              {/* Each accepted batch closes the dialog, so that a second click cannot take the next, unread. */}
              <Peeking onPeek={setIsPeeking}>
                <Batch batch={batch} onDecided={onClose} />
              </Peeking>
            </Tabs.Panel>
          ))}
        </Tabs>
      ) : (
        <Notice title={error ? 'No batches' : 'Looking…'}>{error?.message}</Notice>
      )}
    </Modal>
  );
}
