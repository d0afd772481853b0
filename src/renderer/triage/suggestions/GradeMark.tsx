import type { ReactNode } from 'react';
import { GRADES, type Grade } from '../../../shared/steps';
import classes from './suggestions.module.css';

/** One bar for a guess, two for likely, three for sure. */
export function GradeMark({ grade, isNamed }: { grade: Grade; isNamed?: boolean }): ReactNode {
  return (
    <span className={classes.grade} data-grade={grade}>
      <svg width={13} height={12} viewBox="0 0 13 12" role="img" aria-label={GRADES[grade]} aria-hidden={isNamed}>
        <rect x={0} y={7} width={3} height={5} rx={1} />
        <rect x={5} y={4} width={3} height={8} rx={1} opacity={grade === 'guess' ? 0.25 : 1} />
        <rect x={10} y={1} width={3} height={11} rx={1} opacity={grade === 'sure' ? 1 : 0.25} />
      </svg>
      {isNamed && GRADES[grade]}
    </span>
  );
}
