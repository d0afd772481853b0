import { notifications } from '@mantine/notifications';
import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../shared/decisions';
import { decisionsOf } from '../../../shared/steps';
import type { Suggestion } from '../../../shared/suggestions';
import type { BugDecision, ProjectStatus } from '../../../shared/views';
import { attempt, call, coreQuery, queryClient } from '../../client/core';
import { useCommands } from '../../commands/registry';
import { hasNextStep } from '../queue/filters';
import { suggestionInput, type Triage } from '../state';
import { closesOnGuess } from '../suggestions/NextStepCard';
import { PlanDialog } from './PlanDialog';
import { QuestionDialog, type QuestionId } from './QuestionDialog';
import { QUESTIONS } from './questions';
import { ReviewDialog } from './ReviewDialog';
import { WritingDialog, type WritingKind } from './WritingDialog';

type Asking = QuestionId | WritingKind | 'plan';

const assignment = (id: string, login: string): BugDecision => ({ id, decision: { kind: 'assign', login } });

async function toReporter(id: string): Promise<BugDecision> {
  const { reporter } = await call('bug', { id });
  if (!reporter) throw new Error(`The export does not say who reported bug ${id}; press A to pick anyone.`);
  return assignment(id, reporter);
}

/** Every way to decide, and the dialogs that some of them need. */
export function DecisionCommands({ project, triage }: { project: ProjectStatus; triage: Triage }): ReactNode {
  const { currentId, selected, model, query } = triage;
  const [asking, setAsking] = useState<Asking | null>(null);
  const [reviewed, setReviewed] = useState<string[] | null>(null);
  const decideAll = (decisions: Decision[], stay = false): void =>
    triage.decide((ids) => ids.flatMap((id) => decisions.map((decision) => ({ id, decision }))), { stay });

  /** For one bug this is the very suggestion that is on screen. */
  const suggestionsFor = (ids: string[]): Promise<Suggestion[]> =>
    ids.length === 1
      ? queryClient.ensureQueryData(coreQuery('suggest', suggestionInput(ids[0], model)))
      : call('suggest', { ids, model, reporterApart: true });

  /** With several selected, each bug goes to its own candidate of that rank. */
  const assignRank = (rank: number) => (): void =>
    triage.decide(async (ids) =>
      (await suggestionsFor(ids)).map(({ id, candidates }) => {
        if (candidates.length < rank) throw new Error(`Bug ${id} has no candidate ${rank}; press A to pick anyone.`);
        return assignment(id, candidates[rank - 1].login);
      }),
    );

  async function review(ids: string[], ifNone: string): Promise<void> {
    const due = (await call('rows', { ids })).filter(({ place }) => hasNextStep(place, query.view));
    if (due.length > 0) setReviewed(due.map(({ id }) => id));
    else notifications.show({ message: ifNone });
  }

  async function nextStepOf(ids: string[], isSelection: boolean): Promise<BugDecision[]> {
    if (isSelection) {
      await review(ids, 'None of these bugs needs a next step.');
      return [];
    }
    const [{ id, next }] = await suggestionsFor(ids);
    const { placement } = await queryClient.fetchQuery(coreQuery('bug', { id }));
    if (!hasNextStep(placement.place, query.view)) return [];
    if (!closesOnGuess(next)) return decisionsOf(next).map((decision) => ({ id, decision }));
    notifications.show({
      id: 'guess',
      message: 'That is only a guess. Compare the two, and press D if it is a duplicate.',
    });
    return [];
  }

  async function reviewSure(): Promise<void> {
    const { ids } = await call('queue', { ...query, grades: ['sure'] });
    await review(ids, 'No bug in this view has a sure step.');
  }

  const commands = {
    ...Object.fromEntries([1, 2, 3, 4, 5].map((rank) => [`assign${rank}`, assignRank(rank)])),
    ...Object.fromEntries(
      [...Object.keys(QUESTIONS), 'comment', 'note'].map((id) => [id, () => currentId && setAsking(id as Asking)]),
    ),
    takeStep: () => triage.decide(nextStepOf),
    reviewSure: () => attempt(reviewSure),
    assignReporter: () => triage.decide((ids) => Promise.all(ids.map(toReporter))),
    keep: () => decideAll([{ kind: 'keep' }]),
    accept: () => decideAll([{ kind: 'accept' }]),
    unassigned: () => decideAll([{ kind: 'unassigned' }]),
    plan: () => setAsking('plan'),
  };
  // A command that makes one kind of decision has that kind's name.
  useCommands(Object.fromEntries(Object.entries(commands).filter(([id]) => !project.cannotTake.includes(id))));

  const onAccept = (decisions: BugDecision[]): void => triage.decide(() => decisions);
  const onClose = (): void => setAsking(null);
  if (reviewed)
    return <ReviewDialog ids={reviewed} model={model} onAccept={onAccept} onClose={() => setReviewed(null)} />;
  if (asking === null) return null;
  if (asking === 'plan') {
    const ids = selected.length > 0 ? selected : (triage.list.data?.ids ?? []);
    return <PlanDialog ids={ids} onAccept={onAccept} onClose={onClose} />;
  }
  const shared = { scope: selected.length > 0 ? ` (${selected.length} selected)` : '', onAnswer: decideAll, onClose };
  if (asking === 'comment' || asking === 'note') return <WritingDialog kind={asking} {...shared} />;
  const bugId = selected.length === 1 ? selected[0] : (currentId ?? '');
  return <QuestionDialog question={asking} bugId={bugId} model={model} project={project} {...shared} />;
}
