import { UnstyledButton } from '@mantine/core';
import type { CSSProperties, KeyboardEvent, ReactNode } from 'react';
import type { Figure, Week } from '../../shared/overview';
import { formatDay } from '../format';
import classes from './overview.module.css';

export interface Series {
  label: string;
  colour: string;
  /** Null where the week is unknown. */
  barOf(week: Week): { figure: Figure; value: number } | null;
}

interface WeekChartProps {
  title: string;
  note: string;
  weeks: Week[];
  series: Series[];
  onOpen(figure: Figure): void;
}

const short = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A chart is one stop for Tab, and the arrows move among its bars. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const bars = [...(event.currentTarget.closest('figure')?.querySelectorAll<HTMLElement>('button:enabled') ?? [])];
  if (event.key in STEPS) bars[bars.indexOf(event.currentTarget) + STEPS[event.key]]?.focus();
}

export function WeekChart({ title, note, weeks, series, onOpen }: WeekChartProps): ReactNode {
  const bars = weeks.map((week) => series.map((each) => ({ ...each, week, ...each.barOf(week) })));
  const highest = Math.max(1, ...bars.flat().map(({ value = 0 }) => value));
  const last = bars.flat().findLast(({ figure }) => figure?.count);
  return (
    <figure className={classes.chart}>
      <figcaption>
        <b>{title}</b>
        {series.length > 1 &&
          series.map(({ label, colour }) => (
            <span key={label} className={classes.swatch} style={{ '--colour': colour } as CSSProperties}>
              {label}
            </span>
          ))}
        {note}
      </figcaption>
      <div className={`${classes.weeks} ${classes.plot}`}>
        {bars.map((group) => (
          <div key={group[0].week.end}>
            {group.map((bar) => {
              const { label, colour, week, figure, value } = bar;
              if (!figure || value === undefined) return null;
              return (
                <UnstyledButton
                  key={label}
                  className={classes.bar}
                  aria-label={`${label}, week up to ${formatDay(week.end)}: ${value}`}
                  disabled={figure.count === 0}
                  tabIndex={bar === last ? 0 : -1}
                  onClick={() => onOpen(figure)}
                  onKeyDown={moveFocus}
                >
                  <span style={{ '--share': value / highest, '--colour': colour } as CSSProperties}>
                    <i>{value < 10_000 ? value : short.format(value)}</i>
                  </span>
                </UnstyledButton>
              );
            })}
          </div>
        ))}
      </div>
    </figure>
  );
}
