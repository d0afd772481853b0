import { createContext, type ReactNode, use } from 'react';
import { useRow } from '../../client/batched';
import classes from './report.module.css';

/** Opens other bugs without losing one's place. Where nothing provides it, ids stay text. */
export const OpenBugs = createContext<((ids: string[], title: string) => void) | null>(null);

/** A mention of a bug, which is a link if the project has that bug. */
export function BugLink({ id, text, children }: { id: string; text: ReactNode; children: ReactNode }): ReactNode {
  const open = use(OpenBugs);
  const row = useRow(id);
  if (!row || !open) return children;
  return (
    <button type="button" className={classes.bugLink} title={row.summary ?? ''} onClick={() => open([id], `Bug ${id}`)}>
      {text}
    </button>
  );
}
