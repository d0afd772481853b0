import { isForTracker } from '../../../shared/decisions';
import { type DecisionState, type DecisionView, decisionFactSchema, type Move } from '../../../shared/lifecycle';
import { decisionEntries } from '../../store/journal';
import { movesOn } from '../../store/moves';
import type { Database } from '../../store/sqlite';
import type { Project } from '../project';

function stateAfter({ state }: Move, isInForce: boolean, isSendable: boolean): DecisionState {
  if (state === 'applied') return state;
  if (!isInForce) return 'withdrawn';
  return state === 'conflict' || state === 'overtaken' ? state : isSendable ? 'waiting' : 'recorded';
}

/** Once a decision is applied, nothing changes that. */
export function withMoves(view: Omit<DecisionView, 'state' | 'progress' | 'moves'>, moves: Move[]): DecisionView {
  const decided: Move = { state: 'waiting', at: view.at, actor: 'lead', author: view.author, detail: '', shown: null };
  const progress =
    moves.find(({ state }) => state === 'applied') ??
    moves.findLast(({ state }) => state !== 'withdrawn' && state !== 'restored') ??
    decided;
  return { ...view, moves, progress, state: stateAfter(progress, view.isInForce, isForTracker(view.decision)) };
}

/** Whether it was in force when its moves were last brought into line with the journal. */
export function wasInForce({ moves }: DecisionView): boolean {
  return moves.findLast(({ state }) => state === 'withdrawn' || state === 'restored')?.state !== 'withdrawn';
}

/** Every decision ever made on these bugs, oldest first. */
export function everyDecisionOn(db: Database, ids: string[]): DecisionView[] {
  const entries = decisionEntries(db, ids);
  const moves = movesOn(db, [...new Set(entries.map(({ subject }) => subject))]);
  return entries.flatMap(({ origin, subject, value, author, at, isInForce }) => {
    const fact = decisionFactSchema.safeParse(value).data;
    return fact ? withMoves({ origin, bug: subject, author, at, isInForce, ...fact }, moves.get(origin) ?? []) : [];
  });
}

/** The decisions in force on these bugs, oldest first. */
export function decisionsOn({ db }: Project, ids: string[]): DecisionView[] {
  return everyDecisionOn(db, ids).filter(({ isInForce }) => isInForce);
}
