import { Button } from '@mantine/core';
import { type ReactNode, useDeferredValue, useState } from 'react';
import type { BugDetail } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { formatDate } from '../../format';
import { Prose } from './Prose';
import classes from './report.module.css';

const SHOWN_AT_FIRST = 8;

export function Thread({ bug, nameOf }: { bug: BugDetail; nameOf(login: string | null): string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  // The description is drawn first, so that a long thread does not hold up the next bug.
  const isDue = useDeferredValue(true, false);
  const entries = [...bug.comments.entries()];
  if (!isDue || entries.length === 0) return null;
  const hidden = showsAll ? 0 : Math.max(0, entries.length - SHOWN_AT_FIRST);
  return (
    <section className={classes.thread} aria-label={`Thread of ${bug.id}`}>
      {hidden > 0 && (
        <Button variant="default" onClick={() => setShowsAll(true)}>
          Show {counted(hidden, 'earlier entry', 'earlier entries')}
        </Button>
      )}
      {entries.slice(hidden).map(([position, { author, at, text, isPrivate }]) => (
        <div key={position} className={classes.comment}>
          <header>
            <b>{nameOf(author)}</b> · {formatDate(at)}
            {isPrivate && ' · private'}
          </header>
          <Prose text={text} home={bug} />
        </div>
      ))}
    </section>
  );
}
