import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { describeStep, type GradedStep } from '../../../shared/steps';
import type { Suggestion } from '../../../shared/suggestions';
import { Keys } from '../../commands/Keys';
import { GradeMark } from './GradeMark';
import { Reasons } from './Reasons';
import classes from './suggestions.module.css';

/** Enter never closes a bug on a guess. */
export const closesOnGuess = ({ kind, grade }: GradedStep): boolean => kind === 'duplicate' && grade === 'guess';

interface NextStepProps {
  suggestion: Suggestion;
  /** Whether keys are about this bug, and not about a selection. */
  showsKeys: boolean;
  onTake?(): void;
}

export function NextStepCard({ suggestion: { next, notes }, showsKeys, onTake }: NextStepProps): ReactNode {
  return (
    <section className={classes.step} aria-label="Next step">
      <Group justify="space-between">
        <h3 className={classes.heading}>Next step</h3>
        <GradeMark grade={next.grade} isNamed />
      </Group>
      {onTake ? (
        <Button
          className={classes.take}
          variant={next.grade === 'guess' ? 'default' : 'filled'}
          justify="space-between"
          rightSection={showsKeys ? <Keys keys={closesOnGuess(next) ? 'd' : 'enter'} /> : <span />}
          onClick={onTake}
        >
          {describeStep(next)}
        </Button>
      ) : (
        <Text fw={600}>{describeStep(next)}</Text>
      )}
      {next.kind === 'needinfo' && <blockquote className={classes.question}>{next.text}</blockquote>}
      <Reasons reasons={next.reasons} />
      {notes.map((note) => (
        <Text key={note} size="xs" c="var(--warning)">
          {note}
        </Text>
      ))}
    </section>
  );
}
