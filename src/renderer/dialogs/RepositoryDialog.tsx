import { Button, Group, Modal, Select, Stack, Table, Text, TextInput } from '@mantine/core';
import { type FormEvent, type ReactNode, useState } from 'react';
import type { CommitAuthor } from '../../shared/repository';
import { counted } from '../../shared/wording';
import { act, useCore, useStatus } from '../client/core';
import { JobProgress } from '../shell/JobProgress';

const AUTHORS_SHOWN = 40;

function Authors({ authors }: { authors: CommitAuthor[] }): ReactNode {
  const { data: team } = useCore('team', {});
  const names = new Map([
    ...authors.flatMap(({ login }) => (login ? [[login, login] as const] : [])),
    ...(team?.members.map(({ login, name }) => [login, name === login ? login : `${name} (${login})`] as const) ?? []),
  ]);
  const people = Array.from(names, ([value, label]) => ({ value, label }));
  return (
    <Table.ScrollContainer type="native" minWidth={0} maxHeight="45vh">
      <Table fz={13} verticalSpacing={3} stickyHeader>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>The busiest authors</Table.Th>
            <Table.Th ta="right">Commits</Table.Th>
            <Table.Th w={260}>In the tracker</Table.Th>
            <Table.Th>Matched by</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {authors.slice(0, AUTHORS_SHOWN).map(({ email, name, commits, login, how }) => (
            <Table.Tr key={email}>
              <Table.Td>
                {name}{' '}
                <Text span inherit c="dimmed">
                  {email}
                </Text>
              </Table.Td>
              <Table.Td ta="right">{commits.toLocaleString('en')}</Table.Td>
              <Table.Td>
                <Select
                  size="xs"
                  aria-label={`Who ${email} is`}
                  placeholder="Nobody"
                  searchable
                  clearable
                  clearButtonProps={{ 'aria-label': `${email} is nobody` }}
                  allowDeselect={false}
                  limit={30}
                  data={people}
                  value={login}
                  onChange={(chosen) => act('setCommitAuthor', { email, login: chosen })}
                />
              </Table.Td>
              <Table.Td>{how}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

export function RepositoryDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data: repository } = useCore('repository', {});
  const reading = useStatus().data?.jobs.find(({ kind, outcome }) => kind === 'repository' && !outcome);
  const [typed, setTyped] = useState<{ path?: string; ref?: string }>({});
  const { path = repository?.path ?? '', ref = repository?.ref ?? '' } = typed;

  function read(event: FormEvent): void {
    event.preventDefault();
    void act('startReadingRepository', { path: path.trim(), ref: ref.trim() || undefined });
  }

  return (
    <Modal opened title="Git repository" size={860} onClose={onClose}>
      <Stack gap="sm">
        <Text size="sm">
          Whofix can also suggest whoever changed the files that a report names. It only reads a clone on this computer,
          and looks for new commits whenever it trains.
        </Text>
        <form onSubmit={read}>
          <Group gap="xs" align="end" wrap="nowrap">
            <TextInput
              flex={1}
              label="The clone's folder"
              data-autofocus
              value={path}
              onChange={({ currentTarget }) => setTyped({ ...typed, path: currentTarget.value })}
            />
            <TextInput
              w={160}
              label="Branch or commit"
              placeholder="HEAD"
              value={ref}
              onChange={({ currentTarget }) => setTyped({ ...typed, ref: currentTarget.value })}
            />
            <Button type="submit" disabled={!path.trim() || reading !== undefined}>
              Read
            </Button>
            {repository && (
              <Button variant="default" onClick={() => act('forgetRepository', {})}>
                Forget it
              </Button>
            )}
          </Group>
        </form>
        {reading && <JobProgress job={reading} />}
        {repository && (
          <>
            <Text size="sm" role="status">
              {counted(repository.commits, 'commit')} by {counted(repository.authors.length, 'author')}, up to{' '}
              {repository.head.slice(0, 8)}. Correct any match that is wrong.
            </Text>
            <Authors authors={repository.authors} />
          </>
        )}
      </Stack>
    </Modal>
  );
}
