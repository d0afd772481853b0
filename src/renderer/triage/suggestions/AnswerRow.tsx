import { type ReactNode, useEffect, useRef } from 'react';
import { describeAbsence, type Member } from '../../../shared/team';
import { Keys } from '../../commands/Keys';
import { formatChance, formatDay } from '../../format';
import type { Answer } from './answers';
import classes from './suggestions.module.css';

function Availability({ member: { load, capacity, lastActive, facts } }: { member: Member }): ReactNode {
  const absence = describeAbsence(facts, Date.now(), formatDay);
  return (
    <>
      <span className={load >= capacity ? classes.caution : undefined}>
        Holds {load} of {capacity}
      </span>
      {absence && <span className={classes.caution}> · {absence}</span>}
      {lastActive !== null && ` · active ${formatDay(lastActive)}`}
    </>
  );
}

interface AnswerRowProps {
  answer: Answer;
  member: Member | undefined;
  isChosen: boolean;
  /** The lead chose it, so it must be in sight. */
  isSought: boolean;
  showsKeys: boolean;
  onChoose(): void;
  onTake?(): void;
  /** Shown under the row. */
  children: ReactNode;
}

export function AnswerRow({
  answer,
  member,
  isChosen,
  isSought,
  showsKeys,
  onChoose,
  onTake,
  children,
}: AnswerRowProps): ReactNode {
  const { section, subject, title, detail, keys, probability, caption, action } = answer;
  const isPerson = section === 'person';
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isSought) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSought]);
  return (
    <li ref={row} className={classes.answer} data-chosen={isChosen || undefined}>
      <div className={classes.answerHead}>
        <button type="button" aria-pressed={isChosen} title={isPerson ? subject : title} onClick={onChoose}>
          {showsKeys && <Keys keys={keys} />}
          <span className={classes.answerText}>
            <b>
              {title} {isPerson && <small>{detail}</small>}
            </b>
            {isPerson ? <small>{member && <Availability member={member} />}</small> : detail && <small>{detail}</small>}
            {caption && <small>{caption}</small>}
          </span>
          <span className={classes.chance}>{formatChance(probability)}</span>
        </button>
        {onTake && (
          <button type="button" className={classes.action} aria-label={`${action}: ${title}`} onClick={onTake}>
            {action}
          </button>
        )}
      </div>
      {children}
    </li>
  );
}
