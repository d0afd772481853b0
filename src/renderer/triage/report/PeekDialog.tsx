import { Modal, NavLink } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useRow } from '../../client/batched';
import classes from '../triage.module.css';
import { OpenBugs } from './BugLink';
import { OtherReport } from './ReportView';

/** A reason may count more bugs than anyone would read. */
const MOST_LISTED = 100;

interface Peek {
  ids: string[];
  title: string;
}

function PeekRow({ id, isShown, onShow }: { id: string; isShown: boolean; onShow(): void }): ReactNode {
  const summary = useRow(id)?.summary;
  return (
    <NavLink
      component="button"
      label={summary ?? id}
      description={id}
      bg={isShown ? 'var(--selected)' : undefined}
      aria-current={isShown}
      data-autofocus={isShown || undefined}
      onFocus={onShow}
      onClick={onShow}
    />
  );
}

function PeekDialog({ ids, title, onClose }: Peek & { onClose(): void }): ReactNode {
  const [shown, setShown] = useState(ids[0]);
  return (
    <Modal opened title={title} size={ids.length > 1 ? 1080 : 820} onClose={onClose} styles={{ body: { padding: 0 } }}>
      <div className={classes.sideBySide} style={{ height: '72vh' }}>
        {ids.length > 1 && (
          <nav className={classes.scroller} style={{ flex: '0 0 30%' }} aria-label="Bugs counted">
            {ids.slice(0, MOST_LISTED).map((id) => (
              <PeekRow key={id} id={id} isShown={id === shown} onShow={() => setShown(id)} />
            ))}
          </nav>
        )}
        <OtherReport key={shown} id={shown} heat={null} />
      </div>
    </Modal>
  );
}

/** Lets everything inside open other bugs, without losing one's place in the queue. */
export function Peeking({ onPeek, children }: { onPeek?(isOpen: boolean): void; children: ReactNode }): ReactNode {
  const [peek, setPeek] = useState<Peek | null>(null);
  function show(next: Peek | null): void {
    setPeek(next);
    onPeek?.(next !== null);
  }
  return (
    <OpenBugs value={(ids, title) => show({ ids, title })}>
      {children}
      {peek && <PeekDialog key={peek.title} {...peek} onClose={() => show(null)} />}
    </OpenBugs>
  );
}
