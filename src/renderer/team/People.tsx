import { Anchor, Button, Group, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { sum } from '../../shared/collections';
import type { QueueQuery } from '../../shared/queue';
import { absenceAt, describeAbsence } from '../../shared/team';
import { percent } from '../../shared/wording';
import { useCore } from '../client/core';
import { formatDate } from '../format';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import { viewQuery } from '../triage/queue/filters';
import { PersonDialog } from './PersonDialog';
import type { SectionProps } from './section';

function Activity({ monthlyFixes, tallest }: { monthlyFixes: number[]; tallest: number }): ReactNode {
  return (
    <Group gap={8} wrap="nowrap">
      <Group
        gap={1}
        h={20}
        align="end"
        wrap="nowrap"
        role="img"
        aria-label={`Fixes by month: ${monthlyFixes.join(', ')}`}
      >
        {[...monthlyFixes.entries()].map(([month, fixes]) => (
          <div
            key={month}
            style={{
              width: 5,
              height: 1 + (19 * fixes) / tallest,
              background: fixes > 0 ? 'var(--supports)' : 'var(--line)',
            }}
          />
        ))}
      </Group>
      {sum(monthlyFixes)}
    </Group>
  );
}

export function People({
  matches,
  onShowQueue,
}: SectionProps & { onShowQueue(query: Partial<QueueQuery>): void }): ReactNode {
  const members = useCore('team', {}).data?.members;
  const [editing, setEditing] = useState<{ login: string | null } | null>(null);
  const tallest = Math.max(1, ...(members ?? []).flatMap(({ monthlyFixes }) => monthlyFixes));
  const link = (text: string, onClick: () => void, label?: string): ReactNode => (
    <Anchor component="button" inherit ta="left" aria-label={label} onClick={onClick}>
      {text}
    </Anchor>
  );
  return (
    <>
      <Group justify="space-between" mb="xs">
        <Text size="sm" c="dimmed">
          Everyone who fixed a bug in the last year, holds one or is suggested for one. A bug untouched for 90 days is
          stale, and is not load.
        </Text>
        <Button variant="default" onClick={() => setEditing({ login: null })}>
          Add a newcomer
        </Button>
      </Group>
      <DataTable
        rows={members?.filter(({ login, name }) => matches(login, name))}
        keyOf={({ login }) => login}
        empty={<Notice title="No one here">Import fixed bugs, or add a newcomer.</Notice>}
        columns={[
          {
            heading: 'Person',
            cell: (member) => (
              <>
                <b>{member.name}</b>
                <Text size="xs" c="dimmed">
                  {member.name === member.login ? '' : member.login}
                </Text>
              </>
            ),
          },
          {
            heading: 'Areas',
            cell: ({ areas, facts }) =>
              (
                facts.areas?.map(({ component }) => component) ??
                areas.map(({ product, component, share }) => `${component || product} ${percent(share)}`)
              ).join(', '),
          },
          {
            heading: 'Fixes in 12 months',
            cell: ({ monthlyFixes }) => <Activity monthlyFixes={monthlyFixes} tallest={tallest} />,
          },
          {
            heading: 'Load',
            cell: ({ load, capacity, stale }) => (
              <Text inherit fw={load > capacity ? 700 : undefined} style={{ whiteSpace: 'nowrap' }}>
                {load} of {capacity}
                {stale > 0 && (
                  <Text span inherit c="dimmed" fw={400}>
                    {' '}
                    · {stale} stale
                  </Text>
                )}
              </Text>
            ),
          },
          {
            heading: 'Last active',
            cell: ({ lastActive, facts }) => (
              <>
                <span style={{ whiteSpace: 'nowrap' }}>{formatDate(lastActive)}</span>
                <Text size="xs" fw={600} c="var(--warning)">
                  {describeAbsence(facts, Date.now(), formatDate)}
                </Text>
              </>
            ),
          },
          {
            heading: 'Open',
            cell: (member) => (
              <Group gap="sm" wrap="nowrap" style={{ whiteSpace: 'nowrap' }}>
                {link(absenceAt(member.facts, Date.now()) ? 'Stand-ins' : 'Their bugs', () =>
                  onShowQueue(viewQuery('open', { holders: [member.login] })),
                )}
                {link('Bugs that suit', () => onShowQueue(viewQuery('untriaged', { suits: member.login })))}
                {link('Edit', () => setEditing(member), `Edit ${member.name}`)}
              </Group>
            ),
          },
        ]}
      />
      {editing && <PersonDialog login={editing.login} onClose={() => setEditing(null)} />}
    </>
  );
}
