import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../shared/decisions';
import type { BugDecision, ProjectStatus } from '../../../shared/views';
import { call, coreQuery, queryClient, useCore } from '../../client/core';
import { useCommands } from '../../commands/registry';
import { Picker } from '../../dialogs/Picker';
import { suggestionInput, type Triage } from '../state';
import { PlanDialog } from './PlanDialog';
import { QUESTIONS } from './questions';

type QuestionId = keyof typeof QUESTIONS;

const assignment = (id: string, login: string): BugDecision => ({ id, decision: { kind: 'assign', login } });

/** Every way to decide, and the dialogs that some of them need. */
export function DecisionCommands({ project, triage }: { project: ProjectStatus; triage: Triage }): ReactNode {
  const { currentId, selected, model } = triage;
  const [asking, setAsking] = useState<QuestionId | 'plan' | null>(null);
  const { data: choices } = useCore('choices', {}, { enabled: triage.list.isSuccess });
  const { data: related } = useCore(
    'related',
    { id: currentId ?? '' },
    { enabled: asking === 'duplicate' || asking === 'move' },
  );
  const decideAll = (decision: Decision, stay = false): void =>
    triage.decide((ids) => ids.map((id) => ({ id, decision })), { stay });

  /** With several selected, each bug goes to its own candidate of that rank. */
  const assignRank = (rank: number) => (): void =>
    triage.decide(async (ids) => {
      // For one bug this is the very ranking that is on screen.
      const suggestions = await (ids.length === 1
        ? queryClient.ensureQueryData(coreQuery('suggest', suggestionInput(ids[0], model)))
        : call('suggest', { ids, model, reporterApart: true }));
      return suggestions.map(({ id, candidates }) => {
        if (candidates.length < rank) throw new Error(`Bug ${id} has no candidate ${rank}; press A to pick anyone.`);
        return assignment(id, candidates[rank - 1].login);
      });
    });

  async function toReporter(id: string): Promise<BugDecision> {
    const { reporter } = await call('bug', { id });
    if (!reporter) throw new Error(`The export does not say who reported bug ${id}; press A to pick anyone.`);
    return assignment(id, reporter);
  }

  useCommands({
    ...Object.fromEntries([1, 2, 3, 4, 5].map((rank) => [`assign${rank}`, assignRank(rank)])),
    ...Object.fromEntries(Object.keys(QUESTIONS).map((id) => [id, () => currentId && setAsking(id as QuestionId)])),
    assignReporter: () => triage.decide((ids) => Promise.all(ids.map(toReporter))),
    keep: () => decideAll({ kind: 'keep' }),
    unassigned: () => decideAll({ kind: 'unassigned' }),
    plan: () => setAsking('plan'),
  });

  const onClose = (): void => setAsking(null);
  if (asking === null) return null;
  if (asking === 'plan')
    return (
      <PlanDialog
        ids={selected.length > 0 ? selected : (triage.list.data?.ids ?? [])}
        onAccept={(decisions) => triage.decide(() => decisions)}
        onClose={onClose}
      />
    );
  const { title, ...question } = QUESTIONS[asking]({ choices, related, preferences: project.preferences });
  return (
    <Picker
      {...question}
      title={selected.length > 0 ? `${title} (${selected.length} selected)` : title}
      hint="Enter decides and moves on. Shift Enter stays on this bug."
      onPick={(decision, { withShift }) => decideAll(decision, withShift)}
      onClose={onClose}
    />
  );
}
