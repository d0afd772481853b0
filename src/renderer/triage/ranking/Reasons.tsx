import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { addTo, largestFirst } from '../../../shared/collections';
import type { Explanation, TextField } from '../../../shared/ranking';
import { formatWeight } from '../../format';
import classes from '../triage.module.css';

const WORDS_LISTED = 5;

interface ReasonsProps {
  explanation: Explanation;
  texts: Record<TextField, string>;
  /** The largest part among the candidates shown. */
  scale: number;
  onOpenBug(id: string): void;
  children: ReactNode;
}

export function Reasons({ explanation, texts, scale, onOpenBug, children }: ReasonsProps): ReactNode {
  const words = new Map<string, number>();
  for (const { field, start, end, weight } of explanation.tokens)
    addTo(words, texts[field].slice(start, end).toLowerCase(), weight);
  const strongest = largestFirst(words)
    .filter(([, weight]) => weight >= 0.005)
    .slice(0, WORDS_LISTED);
  return (
    <Stack gap={8} px="sm" py={10} className={classes.reasons}>
      {children}
      <div className={classes.parts}>
        {explanation.parts.map(({ label, weight }) => (
          <Fragment key={label}>
            <span>{label}</span>
            <span className={classes.track}>
              <span
                data-opposes={weight < 0 || undefined}
                style={{ width: `${(50 * Math.abs(weight)) / (scale || 1)}%` }}
              />
            </span>
            <span>{formatWeight(weight)}</span>
          </Fragment>
        ))}
      </div>
      {strongest.length > 0 && (
        <Group gap={4} role="list" aria-label="Strongest words">
          {strongest.map(([word, weight]) => (
            <Badge
              key={word}
              role="listitem"
              variant="default"
              tt="none"
              fw={400}
              px={6}
              maw={170}
              rightSection={formatWeight(weight)}
            >
              {word}
            </Badge>
          ))}
        </Group>
      )}
      {explanation.similarFixes.length > 0 && (
        <Stack gap={2}>
          <Text size="xs" c="dimmed">
            Similar bugs that they fixed
          </Text>
          {explanation.similarFixes.map(({ id, summary }) => (
            <Anchor
              key={id}
              component="button"
              size="xs"
              ta="left"
              truncate
              title={summary}
              onClick={() => onOpenBug(id)}
            >
              {id} · {summary}
            </Anchor>
          ))}
        </Stack>
      )}
    </Stack>
  );
}
