// Moves decisions on as the journal and the mirror change, and keeps each bug's place.
import { createHash } from 'node:crypto';
import { chunks, groupBy } from '../../../shared/collections';
import { givesOwner, isForTracker, isOutcome, isQuestion } from '../../../shared/decisions';
import type { ImportSummary } from '../../../shared/imports';
import type { BugPlace, DecisionView, Move } from '../../../shared/lifecycle';
import type { BugRecord } from '../../../shared/records';
import { urgencyOf } from '../../../shared/urgency';
import type { Conventions } from '../../history/ownership';
import { type Circumstances, situationOf } from '../../history/placement';
import { judge, type Verdict } from '../../history/verdict';
import { BugTable } from '../../store/bug-table';
import { addMove } from '../../store/moves';
import { outlines } from '../../store/outlines';
import {
  countPlaces,
  expiredIds,
  type PlaceRow,
  placeableIds,
  placedIdsOnceIn,
  placeLookup,
  savePlaces,
  unappliedIds,
} from '../../store/places';
import { getSetting, setSetting, write } from '../../store/settings';
import type { Project } from '../project';
import { circumstancesOf } from './circumstances';
import { decisionsOn, everyDecisionOn, wasInForce, withMoves } from './decision-views';
import { disputedBugs } from './disputes';

const BUGS_AT_ONCE = 5000;
const MOOT: Verdict = { state: 'overtaken', author: null, detail: 'The bug is closed.', shown: null };

/** The move that a record of the bug calls for, if any. Only being applied can follow being overtaken. */
export function nextMove(view: DecisionView, bug: BugRecord, conventions: Conventions, isLive = false): Move | null {
  const { decision, progress, isInForce } = view;
  if (progress.state === 'applied' || !isForTracker(decision) || (!isInForce && progress.state !== 'sending'))
    return null;
  // A write that was given back at once is judged from there on.
  const sighting = progress.shown ? { basis: progress.shown, at: progress.at } : view;
  // However a conflict came about, nothing is left to settle once the bug is closed.
  const isMoot = progress.state === 'conflict' && !conventions.meaning.isOpen(bug);
  const verdict = judge(decision, sighting, bug, conventions, isLive) ?? (isMoot ? MOOT : null);
  const isNews =
    verdict && verdict.state !== progress.state && (verdict.state === 'applied' || progress.state !== 'overtaken');
  return isNews ? { ...verdict, at: Date.now(), actor: 'tracker' } : null;
}

/** The moves that bring a decision's record into line with the journal. `lead` is whoever just changed that. */
function journalMoves(view: DecisionView, lead: string | null): Move[] {
  const { moves, progress, isInForce } = view;
  const turn: Move = {
    state: isInForce ? 'restored' : 'withdrawn',
    at: Date.now(),
    actor: lead ? 'lead' : 'rule',
    author: lead,
    detail: '',
    shown: null,
  };
  return [...(moves.length === 0 ? [progress] : []), ...(wasInForce(view) === isInForce ? [] : [turn])];
}

function rowFor(
  bug: BugRecord,
  decisions: DecisionView[],
  isDisputed: boolean,
  circumstances: Circumstances,
): PlaceRow {
  const situation = situationOf(bug, decisions, circumstances);
  const { place, reason, since } = situation;
  const waits = decisions.filter(({ state }) => state === 'waiting').map(({ at }) => at);
  if (reason === 'question' || reason === 'unseen') waits.push(since ?? 0);
  const outcome = decisions.findLast(({ decision }) => isOutcome(decision));
  const hasReturned =
    place === 'triage' && (outcome !== undefined || decisions.some(({ decision }) => isQuestion(decision)));
  const keepsHolder = outcome !== undefined && givesOwner(outcome.decision) && place !== 'triage';
  // Spreading the situation would take longer than working it out.
  return Object.assign(situation, {
    changedAt: Math.max(bug.changedAt ?? 0, bug.changes.at(-1)?.at ?? 0) || null,
    waitingSince: waits.length > 0 ? Math.min(...waits) : null,
    urgency: urgencyOf(bug),
    isDecided: !hasReturned && decisions.some(({ decision }) => decision.kind !== 'snooze'),
    isExcused: keepsHolder
      ? outcome.basis.absence !== null
      : outcome !== undefined && place !== 'owned' && place !== 'triage',
    hasConflict: decisions.some(({ state }) => state === 'conflict'),
    isDisputed: isDisputed && place !== 'closed',
  });
}

/** The bugs whose places may have changed with the rules since those were last applied; null for all. */
function adoptRules({ db }: Project, { rules, defaults }: ReturnType<typeof circumstancesOf>): string[] | null {
  const digest = createHash('sha256').update(JSON.stringify(rules())).digest('base64');
  const [lastDigest, lastDefaults] = [getSetting(db, 'placingRules'), new Map(getSetting(db, 'placingDefaults'))];
  const changed = [...defaults.keys(), ...lastDefaults.keys()].filter(
    (key) => defaults.get(key) !== lastDefaults.get(key),
  );
  if (digest === lastDigest && changed.length === 0) return [];
  setSetting(db, 'placingRules', digest);
  setSetting(db, 'placingDefaults', [...defaults]);
  return digest === lastDigest
    ? placedIdsOnceIn(
        db,
        changed.map((key) => key.split('\n')[1]),
        changed.flatMap((key) => [defaults.get(key) ?? [], lastDefaults.get(key) ?? []].flat()),
      )
    : null;
}

export interface Advance {
  /** Null stands for every bug. */
  ids: string[] | null;
  /** People, components or preferences may have changed too. */
  checksRules?: boolean;
  /** The lead whose step this follows. */
  lead?: string;
}

/** Call it inside the write that changed the journal or the mirror. */
export function advance(project: Project, { ids, checksRules = true, lead }: Advance): void {
  const { db } = project;
  const circumstances = circumstancesOf(project);
  const byRules = checksRules ? adoptRules(project, circumstances) : [];
  const [bugs, disputed] = [new BugTable(db), disputedBugs(db)];

  function moveOn(view: DecisionView, bug: BugRecord): DecisionView {
    const own = journalMoves(view, lead ?? null);
    for (const move of own) addMove(db, view, move);
    const seen = nextMove(view, bug, circumstances);
    if (seen) addMove(db, view, seen, true);
    return withMoves(view, [...view.moves, ...own, ...(seen ? [seen] : [])]);
  }

  for (const batch of chunks(ids && byRules ? [...new Set([...ids, ...byRules])] : placeableIds(db), BUGS_AT_ONCE)) {
    const places: Parameters<typeof savePlaces>[2] = [];
    const decided = groupBy(everyDecisionOn(db, batch), ({ bug }) => bug);
    for (const [id, views] of decided) {
      const { key, record } = bugs.get(id) ?? {};
      if (key === undefined || !record || record.summary === null) continue;
      const inForce = views.map((view) => moveOn(view, record)).filter(({ isInForce }) => isInForce);
      const row = rowFor(record, inForce, disputed.has(id), circumstances);
      places.push([key, row.place === 'closed' && inForce.length === 0 ? null : row]);
    }
    for (const { key, isOpen, record } of outlines(
      db,
      batch.filter((id) => !decided.has(id)),
    ))
      places.push([key, isOpen ? rowFor(record, [], disputed.has(record.id), circumstances) : null]);
    savePlaces(db, getSetting(db, 'revision'), places);
  }
}

/** Brings back the bugs whose snooze or wait for an answer has run out. Call it before reading places. */
export function wakeExpired(project: Project): void {
  const ids = expiredIds(project.db, Date.now());
  if (ids.length > 0) write(project.db, () => advance(project, { ids, checksRules: false }));
}

/** Gives a bug's place, and the people who have handed it back. */
export function placesOf(project: Project): (id: string) => { place: BugPlace; handedBackBy: string[] } {
  wakeExpired(project);
  const lookUp = placeLookup(project.db);
  return (id) => lookUp(id) ?? { place: 'closed', handedBackBy: [] };
}

/** How the decisions stand, and how many bugs have returned since a revision. A first import returns none. */
export function lifecycleCounts(
  project: Project,
  sinceRevision: number,
): Pick<ImportSummary, 'returned' | 'conflicts' | 'unapplied'> {
  wakeExpired(project);
  const since = Math.max(sinceRevision, getSetting(project.db, 'followedSince')?.revision ?? 0);
  const waiting = decisionsOn(project, unappliedIds(project.db)).filter(({ state }) => state === 'waiting');
  return { ...countPlaces(project.db, since), unapplied: new Set(waiting.map(({ bug }) => bug)).size };
}
