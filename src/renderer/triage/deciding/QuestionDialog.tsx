import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../shared/decisions';
import type { ModelName } from '../../../shared/models';
import type { QueueRow } from '../../../shared/queue';
import type { ProjectStatus } from '../../../shared/views';
import { call, useCore } from '../../client/core';
import { Picker } from '../../dialogs/Picker';
import { suggestionInput } from '../state';
import { QUESTIONS } from './questions';

export type QuestionId = keyof typeof QUESTIONS;

const MATCHES_SHOWN = 8;
/** These take their own text. */
const WITHOUT_COMMENT: QuestionId[] = ['needinfo', 'close'];

async function bugsMatching(search: string): Promise<QueueRow[]> {
  const { ids } = await call('queue', { view: 'all', order: 'newest', search, limit: MATCHES_SHOWN });
  return call('rows', { ids: [...new Set([search.replace('#', '').toUpperCase(), ...ids])] });
}

interface QuestionDialogProps {
  question: QuestionId;
  bugId: string;
  model: ModelName | undefined;
  /** Ends the title, to say how many bugs it is about. */
  scope: string;
  project: ProjectStatus;
  onAnswer(decisions: Decision[], stay: boolean): void;
  onClose(): void;
}

export function QuestionDialog({
  question,
  bugId: id,
  model,
  scope,
  project,
  onAnswer,
  onClose,
}: QuestionDialogProps): ReactNode {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.slice(0, 200), 120);
  const { data: choices } = useCore('choices', {});
  const { data: bug } = useCore('bug', { id });
  const suggestion = useCore('suggest', suggestionInput(id, model)).data?.[0];
  const { data: found = [] } = useQuery({
    queryKey: ['core', 'matching', search],
    queryFn: () => bugsMatching(search),
    enabled: question === 'duplicate' && search !== '',
  });
  const matches = search === typed ? found.filter((row) => row.id !== id) : [];
  const { title, ...offer } = QUESTIONS[question]({ choices, bug, suggestion, matches, project });
  return (
    <Picker
      {...offer}
      title={title + scope}
      hint="Enter decides. Shift Enter also stays on this bug."
      takesComment={!WITHOUT_COMMENT.includes(question)}
      onType={setTyped}
      onPick={(decision, { withShift, comment }) =>
        onAnswer(comment ? [decision, { kind: 'comment', text: comment }] : [decision], withShift)
      }
      onClose={onClose}
    />
  );
}
