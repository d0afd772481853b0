import { IconAlertTriangle, IconCheck, IconClock, IconSquareCheckFilled } from '@tabler/icons-react';
import { memo, type ReactNode } from 'react';
import { PLACE_REASONS, RETURN_REASONS } from '../../../shared/lifecycle';
import type { QueueRow } from '../../../shared/queue';
import { describeStep, type GradedStep } from '../../../shared/steps';
import { DAY } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { useRow } from '../../client/batched';
import { Summary } from '../report/Prose';
import { GradeMark } from '../suggestions/GradeMark';
import classes from './queue.module.css';

/** What is to be done with the bug, or else what has been. */
function Standing({ row, step }: { row: QueueRow; step: GradedStep | null }): ReactNode {
  const { place, reason, decisions, resolution, holderName, hasConflict, isDisputed } = row;
  const line = (icon: ReactNode, words: string): ReactNode => (
    <>
      {icon}
      <span style={{ flex: 1 }}>{words}</span>
    </>
  );
  if (hasConflict || isDisputed) {
    const words = [isDisputed ? 'Disputed' : 'In conflict', ...decisions.slice(0, 1)].join(': ');
    return line(<IconAlertTriangle size={13} color="var(--warning)" />, words);
  }
  if (place === 'triage') return line(step && <GradeMark grade={step.grade} />, step ? describeStep(step) : '');
  if (place === 'closed') return line(null, resolution?.toLowerCase() || PLACE_REASONS[reason]);
  if (decisions.length === 0) return line(null, holderName ? `Held by ${holderName}` : PLACE_REASONS[reason]);
  return line(place === 'waiting' ? <IconClock size={13} /> : <IconCheck size={13} />, decisions.join('; '));
}

function waitOf(since: number): string {
  const days = Math.floor((Date.now() - since) / DAY);
  return days < 1 ? 'Today' : counted(days, 'day');
}

interface RowProps {
  id: string;
  step: GradedStep | undefined;
  isSelected: boolean;
}

export const RowContent = memo(({ id, step, isSelected }: RowProps): ReactNode => {
  const row = useRow(id);
  return (
    <>
      <div className={classes.line}>
        {isSelected && <IconSquareCheckFilled size={16} color="var(--mantine-color-anchor)" />}
        <span style={{ flex: 1, fontWeight: 500 }}>{row ? <Summary text={row.summary || '(no summary)'} /> : '…'}</span>
        {row && row.reason in RETURN_REASONS && (
          <span className={classes.tag} data-returned>
            {PLACE_REASONS[row.reason]}
          </span>
        )}
        {row?.waitingSince && !(row.reason in RETURN_REASONS) && (
          <span className={classes.tag} title="How long it has waited">
            {waitOf(row.waitingSince)}
          </span>
        )}
      </div>
      <div className={classes.line}>
        {row && <Standing row={row} step={step ?? row.next} />}
        {/* Every row would spell out the same long project key. */}
        <span style={{ flex: 'none' }} title={id}>
          {id.replace(/^\w{5,}-/, '')}
        </span>
      </div>
    </>
  );
});
