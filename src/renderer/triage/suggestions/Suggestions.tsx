import { Group, Loader, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Input } from '../../../shared/api';
import { groupBy } from '../../../shared/collections';
import type { Decision } from '../../../shared/decisions';
import { decisionsOf } from '../../../shared/steps';
import type { Suggestion } from '../../../shared/suggestions';
import { useCore } from '../../client/core';
import { Notice } from '../../shell/Notice';
import type { Texts } from '../report/heat-marks';
import { AnswerRow } from './AnswerRow';
import { isProposed, SECTIONS } from './answers';
import type { Explained } from './explained';
import { NextStepCard } from './NextStepCard';
import { Chances, ScoreParts } from './Numbers';
import { Reasons } from './Reasons';
import classes from './suggestions.module.css';

export function peopleInput(suggestion: Suggestion | undefined): Input<'people'> {
  const listed = [...(suggestion?.candidates ?? []), ...(suggestion?.reporter ? [suggestion.reporter] : [])];
  return { logins: listed.map(({ login }) => login) };
}

interface SuggestionsProps {
  suggestion: Suggestion | undefined;
  error: Error | null;
  explained: Explained;
  /** The report's text, where the numbers are on show. */
  numbersFor?: Texts;
  showsKeys?: boolean;
  /** A closed bug has none. */
  hasNextStep?: boolean;
  onDecide?(decisions: Decision[]): void;
}

export function Suggestions(props: SuggestionsProps): ReactNode {
  const { suggestion, error, explained, numbersFor, showsKeys = false, hasNextStep = true, onDecide } = props;
  const { data: members } = useCore('people', peopleInput(suggestion), { enabled: Boolean(suggestion) });
  if (error) return <Notice title="No suggestion">{error.message}</Notice>;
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
  const { answers, chosen } = explained;
  return (
    <>
      {hasNextStep && (
        <NextStepCard
          suggestion={suggestion}
          showsKeys={showsKeys}
          onTake={onDecide && (() => onDecide(decisionsOf(suggestion.next)))}
        />
      )}
      {hasNextStep && numbersFor && <Chances suggestion={suggestion} />}
      {answers[0]?.section !== 'person' && (
        <Notice title="No one to suggest">
          Whofix learns from fixed bugs. Import an export that has some from the last year.
        </Notice>
      )}
      {[...groupBy(answers, ({ section }) => section)].map(([section, listed]) => (
        <section key={section} className={classes.answers} aria-label={SECTIONS[section]}>
          <h3 className={classes.heading}>
            {SECTIONS[section]}
            {section === 'person' && suggestion.reporter && ' (1–5: if not the reporter)'}
          </h3>
          <ul>
            {listed.map((answer) => (
              <AnswerRow
                key={answer.subject}
                answer={answer}
                member={section === 'person' ? members?.find(({ login }) => login === answer.subject) : undefined}
                isChosen={answer === chosen}
                isSought={answer === chosen && !isProposed(answer, suggestion) && answer !== answers[0]}
                showsKeys={showsKeys}
                onChoose={() => explained.choose(answer)}
                onTake={onDecide && (() => onDecide([answer.decision]))}
              >
                {answer === chosen && !(hasNextStep && isProposed(answer, suggestion)) && (
                  <Reasons reasons={answer.reasons} />
                )}
                {answer === chosen && numbersFor && <ScoreParts explained={explained} texts={numbersFor} />}
              </AnswerRow>
            ))}
          </ul>
        </section>
      ))}
    </>
  );
}
