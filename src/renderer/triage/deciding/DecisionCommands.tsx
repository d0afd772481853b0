import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../shared/decisions';
import type { BugDecision, ProjectStatus } from '../../../shared/views';
import { call, coreQuery, queryClient, useCore } from '../../client/core';
import { useCommands } from '../../commands/registry';
import { suggestionInput, type Triage } from '../state';
import { PlanDialog } from './PlanDialog';
import { QuestionDialog, type QuestionId } from './QuestionDialog';
import { QUESTIONS } from './questions';
import { WritingDialog, type WritingKind } from './WritingDialog';

type Asking = QuestionId | WritingKind | 'plan';

const assignment = (id: string, login: string): BugDecision => ({ id, decision: { kind: 'assign', login } });

/** Every way to decide, and the dialogs that some of them need. */
export function DecisionCommands({ project, triage }: { project: ProjectStatus; triage: Triage }): ReactNode {
  const { currentId, selected, model } = triage;
  const [asking, setAsking] = useState<Asking | null>(null);
  // Fetched ahead, so that a picker opens with its list.
  useCore('choices', {}, { enabled: triage.list.isSuccess });
  const decideAll = (decisions: Decision[], stay = false): void =>
    triage.decide((ids) => ids.flatMap((id) => decisions.map((decision) => ({ id, decision }))), { stay });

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
    ...Object.fromEntries(
      [...Object.keys(QUESTIONS), 'comment', 'note'].map((id) => [id, () => currentId && setAsking(id as Asking)]),
    ),
    assignReporter: () => triage.decide((ids) => Promise.all(ids.map(toReporter))),
    keep: () => decideAll([{ kind: 'keep' }]),
    accept: () => decideAll([{ kind: 'accept' }]),
    unassigned: () => decideAll([{ kind: 'unassigned' }]),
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
  const shared = { scope: selected.length > 0 ? ` (${selected.length} selected)` : '', onAnswer: decideAll, onClose };
  if (asking === 'comment' || asking === 'note') return <WritingDialog kind={asking} {...shared} />;
  return <QuestionDialog question={asking} bugId={currentId ?? ''} preferences={project.preferences} {...shared} />;
}
