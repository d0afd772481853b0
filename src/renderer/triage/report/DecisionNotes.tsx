import { Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { IconAlertTriangle, IconCheck, IconClock, IconHistory, IconNote } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { BUG_PLACES, type DecisionState, RETURN_REASONS } from '../../../shared/lifecycle';
import type { BugDetail, DescribedDecision } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { formatDay } from '../../format';
import { MergeConflictRow } from '../../log/MergeConflictRow';
import type { Triage } from '../state';
import classes from './standing.module.css';
import { newEntries } from './thread-entries';

const ICONS: Partial<Record<DecisionState, ReactNode>> = {
  waiting: <IconClock size={15} />,
  conflict: <IconAlertTriangle size={15} color="var(--warning)" aria-label="Conflict" />,
};

function DecisionLine({
  view,
  icon,
  children,
}: {
  view: DescribedDecision;
  icon: ReactNode;
  children?: ReactNode;
}): ReactNode {
  const { decision, text, author, at, standing } = view;
  return (
    <div className={classes.decision}>
      {icon}
      <Text inherit flex={1}>
        <b>{text}</b>
        {'text' in decision && decision.text && ` “${decision.text}”`}{' '}
        <Text span inherit c="dimmed">
          · {author}, {formatDay(at)}. {standing}
        </Text>
      </Text>
      {children}
    </div>
  );
}

/** Why the bug is where it is, what has been decided on it, and anything that disagrees with that. */
export function DecisionNotes({ bug, triage }: { bug: BugDetail; triage: Triage }): ReactNode {
  const { id, placement, why, decisions, earlierDecisions, mergeConflicts } = bug;
  const hasReturned = placement.reason in RETURN_REASONS;
  const news = newEntries(bug).length;
  return (
    <Stack component="section" gap={4} className={classes.standing} aria-label="Standing" tabIndex={0}>
      <Group gap="0 8px" align="baseline">
        <Text inherit fw={600} c={hasReturned ? 'var(--warning)' : undefined}>
          {BUG_PLACES[placement.place]}
        </Text>
        <Text inherit flex="1 1 200px" c={hasReturned ? undefined : 'dimmed'}>
          {why}
        </Text>
        {news > 0 && (
          <Anchor component="button" inherit onClick={() => document.getElementById(`new-in-${id}`)?.scrollIntoView()}>
            {news} new in the thread
          </Anchor>
        )}
      </Group>
      {decisions.map((view) => (
        <DecisionLine
          key={view.origin}
          view={view}
          icon={view.decision.kind === 'note' ? <IconNote size={15} /> : (ICONS[view.state] ?? <IconCheck size={15} />)}
        >
          {view.state === 'conflict' && (
            <Button
              variant="default"
              size="compact-xs"
              onClick={() => triage.decide(() => [{ id, decision: view.decision }], { stay: true })}
            >
              Insist
            </Button>
          )}
          <Button
            variant="default"
            size="compact-xs"
            aria-label={`Withdraw: ${view.text}`}
            onClick={() => triage.withdraw(id, view.origin)}
          >
            Withdraw
          </Button>
        </DecisionLine>
      ))}
      {mergeConflicts.map((conflict) => (
        <MergeConflictRow key={conflict.id} conflict={conflict} />
      ))}
      {earlierDecisions.length > 0 && (
        <details key={id} open={hasReturned}>
          <summary>{counted(earlierDecisions.length, 'earlier decision')}</summary>
          {earlierDecisions.map((view) => (
            <DecisionLine key={view.origin} view={view} icon={<IconHistory size={15} />} />
          ))}
        </details>
      )}
    </Stack>
  );
}
