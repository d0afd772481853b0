import { Divider, Group, Kbd, Loader, Progress, Text, UnstyledButton } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { sum } from '../../../shared/collections';
import type { CommandId } from '../../../shared/commands';
import type { TextField } from '../../../shared/ranking';
import type { NamedCandidate, Suggestion } from '../../../shared/suggestions';
import { CommandButton } from '../../commands/CommandButton';
import { formatChance } from '../../format';
import { Notice } from '../../shell/Notice';
import { type Heat, heatScale } from '../report/heat-segments';
import classes from '../triage.module.css';
import { Reasons } from './Reasons';

export interface Explained {
  candidate: NamedCandidate | undefined;
  heat: Heat | null;
  choose(login: string): void;
  next(): void;
}

/** Whose reasons are on show. Each new bug starts at its first candidate. */
export function useExplained(suggestion: Suggestion | undefined): Explained {
  const [chosen, setChosen] = useState<{ id?: string; login?: string }>({});
  const listed = [...(suggestion?.candidates ?? []), ...(suggestion?.reporter ? [suggestion.reporter] : [])];
  const candidate = listed.find(({ login }) => chosen.id === suggestion?.id && login === chosen.login) ?? listed.at(0);
  const scale = heatScale(listed.flatMap(({ explanation }) => explanation ?? []));
  const choose = (login: string | undefined): void => setChosen({ id: suggestion?.id, login });
  return {
    candidate,
    heat: candidate?.explanation?.tokens.length ? { explanation: candidate.explanation, scale } : null,
    choose,
    next: () => candidate && choose(listed[(listed.indexOf(candidate) + 1) % listed.length].login),
  };
}

interface RankingProps {
  suggestion: Suggestion | undefined;
  error: Error | null;
  explained: Explained;
  texts: Record<TextField, string | null> | undefined;
  onOpenBug(id: string): void;
  canAssign?: boolean;
}

export function Ranking({ suggestion, error, explained, texts, onOpenBug, canAssign }: RankingProps): ReactNode {
  if (error) return <Notice title="No ranking">{error.message}</Notice>;
  if (!suggestion) {
    return (
      <Group justify="center" p="xl" className={classes.patient} role="status">
        <Loader size="xs" />
        <Text size="sm" c="dimmed">
          Reading the history…
        </Text>
      </Group>
    );
  }
  const { candidates, reporter, isConfident, notes } = suggestion;
  if (candidates.length === 0 && !reporter)
    return (
      <Notice title="No one to suggest">
        Whofix learns from fixed bugs. Import an export that has some from the last year.
      </Notice>
    );
  const partScale = Math.max(
    ...[...candidates, reporter].flatMap(
      (each) => each?.explanation?.parts.map(({ weight }) => Math.abs(weight)) ?? [],
    ),
  );

  const rows = [
    ...candidates.map((candidate, n) => ({ candidate, key: String(n + 1), command: `assign${n + 1}` as CommandId })),
    ...(reporter ? [{ candidate: reporter, key: 'R', command: 'assignReporter' as const }] : []),
  ];
  const chosen = rows.find(({ candidate }) => candidate === explained.candidate);
  const buttons = rows.map(({ candidate, key }) => (
    <UnstyledButton
      key={candidate.login}
      className={classes.candidate}
      aria-pressed={candidate === chosen?.candidate}
      title={candidate.login}
      onClick={() => explained.choose(candidate.login)}
    >
      <Group gap={8} wrap="nowrap">
        {canAssign && <Kbd size="xs">{key}</Kbd>}
        <Text size="sm" fw={500} truncate flex={1}>
          {candidate.name}
        </Text>
        <Progress value={100 * candidate.probability} w={48} size={5} bg="var(--line)" aria-hidden />
        <Text size="sm" w={34} ta="right">
          {formatChance(candidate.probability)}
        </Text>
      </Group>
    </UnstyledButton>
  ));

  const heading = (text: string, aside?: ReactNode): ReactNode => (
    <Group justify="space-between" gap={4} px="sm" pt={10} pb={4}>
      <Text component="h3" size="xs" fw={600} c="dimmed">
        {text}
      </Text>
      {aside}
    </Group>
  );
  return (
    <>
      {reporter && heading('Will the reporter fix it?')}
      {buttons[candidates.length]}
      {reporter && <Divider color="var(--line)" />}
      {heading(
        reporter ? 'If not, who?' : 'Who should fix it?',
        isConfident !== null && (
          <Text size="xs" fw={600} c={isConfident ? 'var(--mantine-color-anchor)' : undefined}>
            {isConfident ? 'Confident' : 'No confident suggestion'}
          </Text>
        ),
      )}
      {notes.map((note) => (
        <Text key={note} size="xs" className={classes.note}>
          {note}
        </Text>
      ))}
      {buttons.slice(0, candidates.length)}
      <Group justify="space-between" px="sm" py={6} fz="xs" c="dimmed">
        <span>Someone else</span>
        <span>{formatChance(Math.max(0, 1 - sum(candidates.map(({ probability }) => probability))))}</span>
      </Group>
      {chosen?.candidate.explanation && (
        <Reasons
          explanation={chosen.candidate.explanation}
          texts={{ summary: texts?.summary ?? '', description: texts?.description ?? '' }}
          scale={partScale}
          onOpenBug={onOpenBug}
        >
          <Group justify="space-between" wrap="nowrap">
            <Text component="h3" size="xs" fw={600} truncate>
              Why {chosen.candidate.name}
            </Text>
            {canAssign && (
              <CommandButton
                command={chosen.command}
                size="compact-xs"
                variant="filled"
                flex="none"
                rightSection={null}
              >
                Assign to them
              </CommandButton>
            )}
          </Group>
        </Reasons>
      )}
    </>
  );
}
