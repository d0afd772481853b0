import { type ReactNode, use } from 'react';
import type { Reason } from '../../../shared/ranking';
import { OpenBugs } from '../report/BugLink';
import { Summary } from '../report/Prose';
import classes from './suggestions.module.css';

/** Sentences. One that counts bugs opens them. */
export function Reasons({ reasons }: { reasons: Reason[] }): ReactNode {
  const open = use(OpenBugs);
  if (reasons.length === 0) return null;
  return (
    <ul className={classes.reasons} aria-label="Reasons">
      {reasons.map(({ text, bugs }) => {
        const words = <Summary text={text} />;
        return (
          <li key={text}>
            {open && bugs.length > 0 ? (
              <button type="button" onClick={() => open(bugs, text)}>
                {words}
              </button>
            ) : (
              words
            )}
          </li>
        );
      })}
    </ul>
  );
}
