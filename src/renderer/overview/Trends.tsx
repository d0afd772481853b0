import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { sum } from '../../shared/collections';
import type { Figure, Week } from '../../shared/overview';
import { counted } from '../../shared/wording';
import { Notice } from '../shell/Notice';
import classes from './overview.module.css';
import { type Series, WeekChart } from './WeekChart';

const days = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short' });

const counting = (label: string, colour: string, figureOf: (week: Week) => Figure | null): Series => ({
  label,
  colour,
  barOf(week) {
    const figure = figureOf(week);
    return figure && { figure, value: figure.count };
  },
});

const FLOW = [
  counting('Filed', 'var(--supports)', ({ filed }) => filed),
  counting('Closed', 'var(--opposes)', ({ closed }) => closed),
];
const UNTRIAGED = counting('Untriaged', '#8c95a0', ({ untriaged }) => untriaged);
const WAIT: Series = {
  label: 'Median days to triage',
  colour: '#009e73',
  barOf: ({ triaged }) =>
    triaged && triaged.days !== null
      ? { figure: triaged, value: Number(triaged.days.toFixed(triaged.days < 10 ? 1 : 0)) }
      : null,
};

function balanceOf(weeks: Week[]): string {
  const growth = sum(weeks.map(({ filed, closed }) => filed.count - closed.count));
  const span = `in ${counted(weeks.length, 'week')}`;
  return growth === 0
    ? `As many closed as filed ${span}`
    : `${Math.abs(growth).toLocaleString('en')} more ${growth > 0 ? 'filed than closed' : 'closed than filed'} ${span}`;
}

export function Trends({ weeks, onOpen }: { weeks: Week[]; onOpen(figure: Figure): void }): ReactNode {
  const hasEnough = ({ barOf }: Series): boolean => weeks.filter(barOf).length > 1;
  const known = weeks.flatMap(({ untriaged }) => untriaged?.count ?? []);
  const change = (known.at(-1) ?? 0) - known[0];
  if (weeks.length < 2)
    return (
      <section className={`${classes.card} ${classes.charts}`} aria-label="By week">
        <Notice title="No trend yet">
          {weeks.length === 1
            ? `This week ${weeks[0].filed.count} bugs were filed and ${weeks[0].closed.count} closed. Next week’s import starts the charts.`
            : 'The weekly charts need bugs with their filing dates. Import an export that has them.'}
        </Notice>
      </section>
    );
  return (
    <section className={`${classes.card} ${classes.charts}`} aria-label="By week">
      <WeekChart title="In and out" note={balanceOf(weeks)} weeks={weeks} series={FLOW} onOpen={onOpen} />
      {hasEnough(UNTRIAGED) && (
        <WeekChart
          title="Untriaged"
          note={
            change === 0 ? 'No change' : `${change > 0 ? 'Up' : 'Down'} by ${Math.abs(change).toLocaleString('en')}`
          }
          weeks={weeks}
          series={[UNTRIAGED]}
          onOpen={onOpen}
        />
      )}
      {hasEnough(WAIT) && (
        <WeekChart
          title="Days to triage"
          note="The median wait for an owner, a decision or a resolution"
          weeks={weeks}
          series={[WAIT]}
          onOpen={onOpen}
        />
      )}
      <div className={classes.weeks} aria-hidden>
        {weeks.map(({ end }, n) => (
          <span key={end}>{(weeks.length - n) % 2 === 1 && days.format(end)}</span>
        ))}
      </div>
      {!(hasEnough(UNTRIAGED) && hasEnough(WAIT)) && (
        <Text size="xs" c="dimmed">
          The untriaged count and the time to triage need to know when bugs got their owners. They fill in from your
          first import on, or at once from an export with history.
        </Text>
      )}
    </section>
  );
}
