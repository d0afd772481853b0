import { Button, Group, NativeSelect, Paper, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AccountKind } from '../../shared/records';
import { act, useCore } from '../client/core';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import type { SectionProps } from './section';

function AliasProposals(): ReactNode {
  const proposals = useCore('team', {}).data?.aliasProposals ?? [];
  if (proposals.length === 0) return null;
  return (
    <Paper withBorder p="xs" mb="sm" mah={190} style={{ overflowY: 'auto' }}>
      <Stack gap={6}>
        {proposals.map(({ login, aliasOf, reason }) => (
          <Group key={login} gap={6} wrap="nowrap">
            <Text size="sm" flex={1}>
              Are <b>{login}</b> and <b>{aliasOf}</b> one person? {reason}.
            </Text>
            <Button variant="default" size="compact-xs" onClick={() => act('setPerson', { login, facts: { aliasOf } })}>
              Merge
            </Button>
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => act('setPerson', { login, facts: { aliasOf: login } })}
            >
              Keep apart
            </Button>
          </Group>
        ))}
      </Stack>
    </Paper>
  );
}

export function Accounts({ matches }: SectionProps): ReactNode {
  const { data: accounts } = useCore('accounts', {});
  return (
    <>
      <AliasProposals />
      <Text size="sm" c="dimmed" mb="xs">
        Placeholders and bots are never suggested, and a bug that a placeholder holds is untriaged. Names can mislead,
        so correct any wrong guess.
      </Text>
      <DataTable
        rows={accounts?.filter(({ login, name }) => matches(login, name))}
        keyOf={({ login }) => login}
        empty={<Notice title="No account">Clear the search, or import an export that has assignees.</Notice>}
        columns={[
          { heading: 'Login', cell: ({ login }) => login },
          { heading: 'Name', cell: ({ name }) => name },
          { heading: 'Assigned', cell: ({ assigned }) => assigned.toLocaleString('en') },
          { heading: 'Comments', cell: ({ commented }) => commented.toLocaleString('en') },
          {
            heading: 'Kind',
            cell: ({ login, kind }) => (
              <NativeSelect
                size="xs"
                w={120}
                aria-label={`Kind of ${login}`}
                data={['person', 'placeholder', 'bot']}
                value={kind}
                onChange={(event) =>
                  act('setPerson', { login, facts: { kind: event.currentTarget.value as AccountKind } })
                }
              />
            ),
          },
          { heading: 'Why it was guessed', cell: ({ guessReason }) => guessReason },
        ]}
      />
    </>
  );
}
