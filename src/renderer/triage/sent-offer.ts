import { notifications } from '@mantine/notifications';
import { useState } from 'react';
import type { Input } from '../../shared/api';
import { areRivals, decisionSchema } from '../../shared/decisions';
import type { AlreadySent } from '../../shared/lifecycle';
import type { StepResult } from '../../shared/views';
import { attempt, call } from '../client/core';

export interface SentOffer {
  /** What the lead has taken back, though the tracker has it. */
  alreadySent: AlreadySent[];
  reverseSent(): void;
  dismissSent(): void;
}

type StepMethod = 'decide' | 'withdraw' | 'undo' | 'redo';
type Recorder = <Name extends StepMethod>(method: Name, input: Input<Name>) => Promise<StepResult>;

/** `record` makes or turns a step of the journal, and tells the lead what they should know of it. */
export function useSentOffer(): SentOffer & { record: Recorder } {
  const [alreadySent, setAlreadySent] = useState<AlreadySent[]>([]);

  const record: Recorder = async (method, input) => {
    const result = (await call(method, input)) as StepResult;
    for (const message of result.notices) notifications.show({ color: 'yellow', message, autoClose: 10_000 });
    const decided = method === 'decide' ? (input as Input<'decide'>).decisions : [];
    const isSuperseded = ({ bug, reverse }: AlreadySent): boolean =>
      method === 'redo'
        ? result.bugs.includes(bug)
        : decided.some(
            ({ id, decision }) => id === bug && reverse && areRivals(reverse, decisionSchema.parse(decision)),
          );
    setAlreadySent((earlier) => [...earlier.filter((each) => !isSuperseded(each)), ...result.alreadySent]);
    return result;
  };

  const decisions = alreadySent.flatMap(({ bug, reverse }) => (reverse ? { id: bug, decision: reverse } : []));
  return {
    alreadySent,
    record,
    reverseSent: () => attempt(() => record('decide', { decisions })),
    dismissSent: () => setAlreadySent([]),
  };
}
