import { Anchor, Badge, Divider, Group, Stack, Text, Title } from '@mantine/core';
import { IconExternalLink } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { BugDetail } from '../../../shared/views';
import { counted, placeName } from '../../../shared/wording';
import { formatDate } from '../../format';
import classes from '../triage.module.css';
import { type Heat, HeatText } from './HeatText';

export function ReportView({ bug, heat }: { bug: BugDetail; heat: Heat | null }): ReactNode {
  const names = new Map(bug.names);
  const nameOf = (login: string | null): string => names.get(login ?? '') || 'someone';
  const labels = [
    [bug.status, bug.resolution].filter(Boolean).join(' '),
    bug.severity,
    bug.priority,
    ...(bug.labels?.split(', ') ?? []),
    bug.isRestricted && 'restricted',
  ];
  return (
    <article className={classes.report} aria-label={`Bug ${bug.id}`}>
      <Group gap={8}>
        {bug.url ? (
          <Anchor href={bug.url} target="_blank" rel="noreferrer" size="sm" fw={600}>
            {bug.id} <IconExternalLink size={12} aria-label="Open in the tracker" />
          </Anchor>
        ) : (
          <Text size="sm" fw={600}>
            {bug.id}
          </Text>
        )}
        <Text size="sm" c="dimmed" mr="auto">
          {placeName(bug)}
        </Text>
        {[...new Set(labels)].map(
          (label) =>
            label &&
            !/^-+$/.test(label) && (
              <Badge key={label} variant="default" size="sm" fw={500}>
                {label}
              </Badge>
            ),
        )}
      </Group>
      <Title order={2} fz={19} fw={600} lh={1.45} mt={6} style={{ overflowWrap: 'anywhere' }}>
        <HeatText text={bug.summary ?? ''} field="summary" heat={heat} />
      </Title>
      <Text size="xs" c="dimmed" mt={4} mb="md">
        Filed by {nameOf(bug.reporter)} {formatDate(bug.createdAt) && `on ${formatDate(bug.createdAt)}`}
        {bug.assignee && ` · held by ${nameOf(bug.assignee)}`}
      </Text>
      <div className={classes.prose}>
        {bug.description ? (
          <HeatText text={bug.description} field="description" heat={heat} />
        ) : (
          <Text size="sm" c="dimmed" fs="italic">
            The export has no description for this bug.
          </Text>
        )}
      </div>
      {bug.comments.length > 0 && (
        <Stack gap="sm" mt="xl">
          <Divider
            label={`${counted(bug.comments.length, 'comment')}, not used to rank this bug`}
            labelPosition="left"
          />
          {[...bug.comments.entries()].map(([position, { author, at, text, isPrivate }]) => (
            <div key={position}>
              <Text size="xs" c="dimmed">
                <b>{nameOf(author)}</b> · {formatDate(at)}
                {isPrivate && ' · private'}
              </Text>
              <div className={classes.prose}>{text}</div>
            </div>
          ))}
        </Stack>
      )}
    </article>
  );
}
