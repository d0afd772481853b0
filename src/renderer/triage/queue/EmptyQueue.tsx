import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { QueueView } from '../../../shared/queue';
import type { ProjectStatus } from '../../../shared/views';
import { CommandButton } from '../../commands/CommandButton';
import { Notice } from '../../shell/Notice';
import type { Triage } from '../state';
import { activeFilters, usualOrder, viewQuery } from './filters';

const WHY_EMPTY: Partial<Record<QueueView, string>> = {
  waiting: 'No question is open, and the tracker shows every decision.',
  parked: 'Press U on a bug to leave it with nobody, until it gets worse or gains duplicates.',
  snoozed: 'Press H on a bug to put it off until a date or new activity.',
  decided: 'Bugs come here as you decide them.',
  conflicts: 'No decision disagrees with the tracker or with a colleague.',
  inactive: 'No open bug is held by someone who is away, has left or has gone quiet.',
};

export function EmptyQueue({ project, triage }: { project: ProjectStatus; triage: Triage }): ReactNode {
  const { query, setQuery } = triage;
  const goTo = (label: string, view: QueueView, search = ''): ReactNode => (
    <Button variant="default" onClick={() => setQuery(viewQuery(view, { search }))}>
      {label}
    </Button>
  );
  const row = (...actions: ReactNode[]): ReactNode => (
    <Group gap="xs" justify="center">
      {...actions}
    </Group>
  );

  if (project.bugs === 0)
    return (
      <Notice title="Nothing imported yet" action={<CommandButton command="import" />}>
        Drop an export of your bugs on this window.
      </Notice>
    );
  if (query.search || activeFilters({ ...query, order: usualOrder(query.view) }).length > 0) {
    const widen = query.search && query.view !== 'all' && goTo('Search all bugs', 'all', query.search);
    return (
      <Notice title="No bug matches" action={row(widen, goTo('Clear the search and filters', query.view))}>
        Nothing in this view fits the search and filters.
      </Notice>
    );
  }
  if (query.view === 'meeting') {
    return (
      <Notice
        title="This meeting's queue is empty"
        action={row(
          <CommandButton command="finishMeeting" variant="filled" />,
          <CommandButton command="send" />,
          goTo('Open the backlog', 'backlog'),
        )}
      >
        Import a newer export, or sync, to see what has come in.
      </Notice>
    );
  }
  return (
    <Notice title="Nothing here" action={goTo('Back to this meeting', 'meeting')}>
      {WHY_EMPTY[query.view] ?? 'No bug is in this view. Import a newer export to see what has come in.'}
    </Notice>
  );
}
