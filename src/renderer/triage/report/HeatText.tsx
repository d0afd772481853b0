import type { CSSProperties, KeyboardEvent, ReactNode } from 'react';
import { formatWeight } from '../../format';
import classes from './heat.module.css';
import type { Mark } from './heat-marks';

/** The marked words of a report are one tab stop, and the left and right arrows move among them. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const words = [...(event.currentTarget.closest('article')?.querySelectorAll('mark') ?? [])];
  words[words.indexOf(event.currentTarget) + step]?.focus();
}

interface HeatTextProps {
  text: string;
  /** Where the text begins in the field that the marks are of. */
  start?: number;
  marks: Mark[];
}

export function HeatText({ text, start = 0, marks }: HeatTextProps): ReactNode {
  const pieces: ReactNode[] = [];
  let at = 0;
  for (const mark of marks) {
    if (mark.end <= start || mark.start >= start + text.length) continue;
    const from = Math.max(0, mark.start - start);
    pieces.push(
      text.slice(at, from),
      <mark
        key={mark.start}
        className={classes.word}
        style={{ '--strength': mark.strength.toFixed(3) } as CSSProperties}
        data-weight={formatWeight(mark.weight)}
        data-opposes={mark.weight < 0 || undefined}
        data-strong={mark.isStrong || undefined}
        tabIndex={mark === marks[0] ? 0 : -1}
        onKeyDown={moveFocus}
      >
        {text.slice(from, mark.end - start)}
      </mark>,
    );
    at = mark.end - start;
  }
  return [...pieces, text.slice(at)];
}

export function HeatLegend({ name, scale }: { name: string; scale: number }): ReactNode {
  return (
    <div className={classes.legend}>
      <span className={classes.against}>against {formatWeight(-scale)}</span>
      <span className={classes.ramp} />
      <span>
        {formatWeight(scale)} <span className={classes.for}>for</span> <b>{name}</b>
      </span>
    </div>
  );
}
