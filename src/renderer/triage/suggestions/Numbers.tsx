import { Group, Stack, Text } from '@mantine/core';
import { Fragment, type ReactNode } from 'react';
import { addTo, largestFirst } from '../../../shared/collections';
import { QUESTIONS } from '../../../shared/questions';
import type { Suggestion } from '../../../shared/suggestions';
import { formatChance, formatWeight } from '../../format';
import type { Texts } from '../report/heat-marks';
import reportClasses from '../report/report.module.css';
import type { Explained } from './explained';
import classes from './numbers.module.css';

const WORDS_LISTED = 6;

/** What the chosen answer's score is made of. */
export function ScoreParts({
  explained: { answers, chosen, heat },
  texts,
}: {
  explained: Explained;
  texts: Texts;
}): ReactNode {
  const words = new Map<string, number>();
  for (const { field, start, end, weight } of heat?.explanation.tokens ?? [])
    addTo(words, texts[field].slice(start, end).toLowerCase(), weight);
  const strongest = largestFirst(words)
    .filter(([, weight]) => weight >= 0.005)
    .slice(0, WORDS_LISTED);
  const parts = chosen?.explanation?.parts ?? [];
  const scale = Math.max(
    ...answers.flatMap(({ explanation }) => explanation?.parts.map(({ weight }) => Math.abs(weight)) ?? []),
  );
  if (parts.length + strongest.length === 0) return null;
  return (
    <Stack gap={6} className={classes.score}>
      <Text size="xs" c="dimmed">
        What raises and lowers its score
      </Text>
      <div className={classes.parts}>
        {parts.map(({ label, weight }) => (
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
            <Text key={word} span role="listitem" className={reportClasses.chip}>
              {word} {formatWeight(weight)}
            </Text>
          ))}
        </Group>
      )}
    </Stack>
  );
}

/** The chances behind the next step's grade. */
export function Chances({ suggestion: { next, fate, reporter, defaults } }: { suggestion: Suggestion }): ReactNode {
  const chances = {
    'The next step is right': next.probability,
    'It is fixed within 180 days': fate.fixed,
    'Its reporter fixes it in that time': fate.byReporter,
  };
  return (
    <Stack gap={2} px={14} pb={10} fz="xs">
      {Object.entries(chances).map(([label, chance]) => (
        <Group key={label} justify="space-between" wrap="nowrap">
          {label}
          <span>{formatChance(chance)}</span>
        </Group>
      ))}
      <Text inherit c="dimmed" mt={4}>
        {reporter ? "Anyone else's" : "A person's"} chance is that they fix it, if it is fixed
        {reporter && ' and not by its reporter'}.
        {defaults.length > 0 &&
          ` This project has too few examples to learn ${defaults.map((question) => QUESTIONS[question]).join(', ')}, so defaults stand in.`}
      </Text>
    </Stack>
  );
}
