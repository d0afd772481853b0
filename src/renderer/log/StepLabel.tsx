import { List, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { StepView } from '../../shared/views';
import { useCore } from '../client/core';
import { BugLink } from '../triage/report/BugLink';

/** An entry of the log, which opens to each of its decisions. */
export function StepLabel({ step: { id, label, state, decisions } }: { step: StepView }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const { data: items = [] } = useCore('stepItems', { id }, { enabled: isOpen });
  const words =
    state === 'done' ? (
      label
    ) : (
      <Text span inherit c="dimmed">
        <s>{label}</s> (undone)
      </Text>
    );
  if (decisions === 0) return words;
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary style={{ cursor: 'pointer' }}>{words}</summary>
      <List fz="inherit" listStyleType="none" py={4}>
        {[...items.entries()].map(([position, { bug, summary, action }]) => (
          <List.Item key={position}>
            <BugLink id={bug} text={bug}>
              {bug}
            </BugLink>{' '}
            {summary}: <b>{action}</b>
          </List.Item>
        ))}
      </List>
    </details>
  );
}
