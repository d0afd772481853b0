import { Button, Divider } from '@mantine/core';
import { Fragment, type ReactNode, useDeferredValue, useState } from 'react';
import type { BugDetail } from '../../../shared/views';
import { counted } from '../../../shared/wording';
import { formatDate } from '../../format';
import { Prose } from './Prose';
import classes from './thread.module.css';
import { describeChange, type Entry, entriesOf, newEntries } from './thread-entries';

/** The last entries are shown at first, and all that are new. */
const SHOWN_AT_FIRST = 10;

interface ThreadProps {
  bug: BugDetail;
  nameOf(login: string | null): string;
}

function ThreadEntry({ entry, bug, nameOf }: ThreadProps & { entry: Entry }): ReactNode {
  const { author, at } = entry;
  const who = author && <b>{nameOf(author)}</b>;
  if ('changes' in entry) {
    return (
      <div className={classes.event}>
        {who} {entry.changes.map((change) => describeChange(change, nameOf)).join(', ')} ·{' '}
        {entry.changes[0].isObserved && 'seen by '}
        {formatDate(at)}
      </div>
    );
  }
  return (
    <div className={classes.comment}>
      <header>
        {who} {formatDate(at)}
        {entry.comment.isPrivate && ' · private'}
      </header>
      <Prose text={entry.comment.text} home={bug} />
    </div>
  );
}

export function Thread({ bug, nameOf }: ThreadProps): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  // The description is drawn first, so that a long thread does not hold up the next bug.
  const isDue = useDeferredValue(true, false);
  const entries = isDue ? entriesOf(bug) : [];
  if (entries.length === 0) return null;
  const news = newEntries(bug);
  const hidden = showsAll ? 0 : Math.max(0, entries.length - Math.max(SHOWN_AT_FIRST, news.length));
  return (
    <div className={classes.thread}>
      {hidden > 0 && (
        <Button variant="default" onClick={() => setShowsAll(true)}>
          Show {counted(hidden, 'earlier entry', 'earlier entries')}
        </Button>
      )}
      {entries.slice(hidden).map((entry) => (
        <Fragment key={entry.key}>
          {entry.key === news[0]?.key && (
            <Divider
              id={`new-in-${bug.id}`}
              className={classes.news}
              color="sea"
              label="New since the last meeting"
              labelPosition="left"
            />
          )}
          <ThreadEntry entry={entry} bug={bug} nameOf={nameOf} />
        </Fragment>
      ))}
    </div>
  );
}
