import { type CSSProperties, type KeyboardEvent, type ReactNode, useState } from 'react';
import type { Explanation, TextField } from '../../../shared/ranking';
import { counted } from '../../../shared/wording';
import { formatWeight } from '../../format';
import classes from './heat.module.css';
import { heatSegments } from './heat-segments';

export interface Heat {
  explanation: Explanation;
  scale: number;
}

/** A word this hot is also underlined, for eyes that colour does not reach. */
const UNDERLINED_FROM = 0.35;
const FEWEST_FOLDED_LINES = 3;

/** The words are one tab stop, and the left and right arrows move among them. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const words = [...(event.currentTarget.parentElement?.querySelectorAll('mark') ?? [])];
  words[words.indexOf(event.currentTarget) + step]?.focus();
}

function Word({
  text,
  weight,
  scale,
  isFirst,
}: {
  text: string;
  weight: number;
  scale: number;
  isFirst: boolean;
}): ReactNode {
  const strength = scale > 0 ? (Math.abs(weight) / scale) ** 0.8 : 0;
  return (
    <mark
      className={classes.word}
      style={{ '--strength': strength.toFixed(3) } as CSSProperties}
      data-weight={formatWeight(weight)}
      data-opposes={weight < 0 || undefined}
      data-strong={strength >= UNDERLINED_FROM || undefined}
      tabIndex={isFirst ? 0 : -1}
      onKeyDown={moveFocus}
    >
      {text}
    </mark>
  );
}

function Template({ text }: { text: string }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const lines = text.split('\n').filter((line) => line.trim()).length;
  if (isOpen || lines < FEWEST_FOLDED_LINES) return <span className={classes.unread}>{text}</span>;
  return (
    <button type="button" className={classes.fold} onClick={() => setIsOpen(true)}>
      Show {counted(lines, 'line')} of template and version text
    </button>
  );
}

export function HeatText({ text, field, heat }: { text: string; field: TextField; heat: Heat | null }): ReactNode {
  if (!heat) return text;
  const segments = heatSegments(text.length, field, heat.explanation);
  const firstRead = segments.find(({ kind }) => kind === 'read');
  return segments.map((segment) => {
    const piece = text.slice(segment.start, segment.end);
    if (segment.kind === 'template') return <Template key={segment.start} text={piece} />;
    if (segment.kind === 'read') {
      return (
        <Word
          key={segment.start}
          text={piece}
          weight={segment.weight}
          scale={heat.scale}
          isFirst={segment === firstRead}
        />
      );
    }
    return (
      <span
        key={segment.start}
        className={classes.unread}
        data-unreached={segment.start === heat.explanation.cutAt && segment.kind === 'unreached' ? '' : undefined}
      >
        {piece}
      </span>
    );
  });
}

export function HeatLegend({ name, scale }: { name: string; scale: number }): ReactNode {
  return (
    <div className={classes.legend}>
      <span className={classes.against}>against {formatWeight(-scale)}</span>
      <span className={classes.ramp} />
      <span>
        {formatWeight(scale)} <span className={classes.for}>for</span> <b>{name}</b>
      </span>
      <span className={classes.unread}>Grey text was not read</span>
    </div>
  );
}
