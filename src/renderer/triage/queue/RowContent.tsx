import { IconCheck, IconSquareCheckFilled } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { memo, type ReactNode } from 'react';
import { describeStep, type GradedStep } from '../../../shared/steps';
import { batchedSuggestion, useRow } from '../../client/batched';
import { GradeMark } from '../suggestions/GradeMark';
import classes from './queue.module.css';

interface RowProps {
  id: string;
  step: GradedStep | undefined;
  isSelected: boolean;
}

export const RowContent = memo(({ id, step: freshStep, isSelected }: RowProps): ReactNode => {
  const row = useRow(id);
  const { data: suggestion } = useQuery({
    queryKey: ['core', 'first suggestion', id],
    queryFn: () => batchedSuggestion.load(id),
    enabled: row?.decisions.length === 0 && !row.resolution,
  });
  const verdict = row?.decisions[0] ?? row?.resolution?.toLowerCase();
  const step = verdict ? undefined : (freshStep ?? suggestion?.next);
  return (
    <>
      <div className={classes.line}>
        {isSelected && <IconSquareCheckFilled size={16} color="var(--mantine-color-anchor)" />}
        <span style={{ fontWeight: 500 }}>{row ? row.summary || '(no summary)' : '…'}</span>
      </div>
      <div className={classes.line}>
        {step && <GradeMark grade={step.grade} />}
        {row?.decisions[0] && <IconCheck size={13} />}
        <span style={{ flex: 1 }}>{step ? describeStep(step) : verdict}</span>
        <span style={{ flex: 'none' }}>{id}</span>
      </div>
    </>
  );
});
