// Where a bug is, and why: the tracker's fields, with the lead's decisions laid over them.

import { FOLLOWED_FIELDS, type FollowedField } from '../../shared/bug-state';
import { givesOwner, isOutcome, isQuestion } from '../../shared/decisions';
import type { BugPlace, DecisionView, Placement, PlaceReason } from '../../shared/lifecycle';
import { type BugRecord, labelsOf } from '../../shared/records';
import { hasWorsened } from '../../shared/urgency';
import { allStages, commentsSince, type Sighting, stagesSince } from './course';
import { type Conventions, type Turn, turnsIn } from './ownership';
import { isSurelyBefore } from './time-order';
import { exchangeOn, judge, wantedFields } from './verdict';

export interface Circumstances extends Conventions {
  clock: number;
  /** How long a question waits for its answer. */
  answerWait: number;
  /** On the tracker's clock, when the project began to follow it. An older reopening is no news. */
  followedSince: number;
  /** They have left, or their account is deactivated. */
  isGone(login: string): boolean;
  countDuplicates(id: string): number;
}

export interface Situation extends Placement {
  /** Who holds it, or will once the tracker shows the lead's assignment. */
  holder: string | null;
  handedBackBy: string[];
}

function placed(place: BugPlace, reason: PlaceReason, since: number | null, more: Partial<Placement> = {}): Placement {
  return { place, reason, since, who: null, until: null, ...more };
}

/** The bug as it was when the tracker showed the decision, or else when it was made. */
function sightingOf(view: DecisionView, bug: BugRecord, conventions: Conventions): Sighting {
  const { decision, basis, progress, state } = view;
  if (state !== 'applied') return view;
  // A richer import may since have shown that it was applied earlier than two thin ones could tell.
  const refined = judge(decision, view, bug, conventions)?.shown;
  const shown =
    refined && (!progress.shown || isSurelyBefore(refined.changedAt, progress.shown.changedAt))
      ? refined
      : progress.shown;
  return { basis: shown ?? { ...basis, ...wantedFields(decision) }, at: progress.at };
}

class Placer {
  private readonly turns: Turn[];

  constructor(
    private readonly bug: BugRecord,
    private readonly decisions: DecisionView[],
    private readonly circumstances: Circumstances,
  ) {
    const [filed, ...stages] = bug.changes.length > 0 ? allStages(bug) : [];
    this.turns = filed ? turnsIn(filed.state, stages, circumstances) : [];
  }

  situation(): Situation {
    const { bug, circumstances, decisions } = this;
    const isLive = ({ state }: DecisionView): boolean => state !== 'conflict' && state !== 'overtaken';
    const outcome = decisions.findLast((view) => isOutcome(view.decision) && isLive(view));
    const question = decisions.findLast(({ decision }) => isQuestion(decision));
    const turns = outcome ? this.turnsSince(outcome) : [];
    const placement = this.openPlacement(outcome, question, turns);
    const { decision, state } = outcome ?? {};
    const holder = state === 'waiting' && decision?.kind === 'assign' ? decision.login : bug.assignee;
    const givers = [...this.turns, ...turns].flatMap(({ kind, who }) => (kind === 'handedBack' && who) || []);
    return Object.assign(placement, {
      holder: circumstances.isPerson(holder) ? circumstances.personOf(holder) : null,
      handedBackBy: [...new Set(givers.map(circumstances.personOf))],
    });
  }

  private openPlacement(
    outcome: DecisionView | undefined,
    question: DecisionView | undefined,
    turns: Turn[],
  ): Placement {
    const { bug, circumstances } = this;
    if (!circumstances.meaning.isOpen(bug)) return placed('closed', 'closed', bug.resolvedAt);
    const byOutcome = outcome ? this.byOutcome(outcome, turns.at(-1)) : this.byFields();
    const placement = (question && this.byQuestion(question, outcome, byOutcome)) ?? byOutcome;
    if (placement.place !== 'triage' || !circumstances.meaning.isPlan(bug) || this.decisions.length > 0)
      return placement;
    return placed(circumstances.isHeld(bug) ? 'owned' : 'parked', 'plan', bug.createdAt);
  }

  private turnsSince(view: DecisionView): Turn[] {
    if (view.state === 'waiting' && !isQuestion(view.decision)) return [];
    const sighting = isQuestion(view.decision) ? view : sightingOf(view, this.bug, this.circumstances);
    return turnsIn(sighting.basis, stagesSince(this.bug, sighting), this.circumstances);
  }

  /** `news` is a turn that came after a decision, and so counts however old it is. */
  private byFields(news?: Turn): Placement {
    const { bug, circumstances } = this;
    const last = news ?? this.turns.at(-1);
    const isNews = news !== undefined || last?.isObserved || (last?.at ?? 0) > circumstances.followedSince;
    const isHeld = circumstances.isHeld(bug);
    if (last && last.kind !== 'taken' && (!isHeld || (isNews && last.kind === 'reopened')))
      return placed('triage', last.kind, last.at, { who: last.who });
    return isHeld
      ? this.ownedBy(bug.assignee ?? '', last?.at ?? bug.createdAt)
      : placed('triage', 'new', bug.createdAt);
  }

  private ownedBy(who: string, since: number | null, wasKnownGone = false): Placement {
    const isGone = !wasKnownGone && this.circumstances.isGone(who);
    return isGone ? placed('triage', 'holderGone', null, { who }) : placed('owned', 'held', since, { who });
  }

  private byOutcome(view: DecisionView, turn: Turn | undefined): Placement {
    const { bug, circumstances } = this;
    const { decision, basis, state, at } = view;
    if (turn || decision.kind === 'unassign' || decision.kind === 'reopen') return this.byFields(turn);
    if (decision.kind === 'snooze') return this.bySnooze(view, decision.until);
    const holder = decision.kind === 'assign' ? decision.login : givesOwner(decision) ? bug.assignee : null;
    const owned = circumstances.isPerson(holder) ? this.ownedBy(holder, at, basis.absence === 'gone') : null;
    if (state === 'waiting' && owned?.place !== 'triage') return placed('waiting', 'unapplied', at);
    // A colleague's copy may show a close that this mirror has yet to see.
    if (decision.kind === 'close' || decision.kind === 'duplicate') return placed('waiting', 'unseen', at);
    return owned ?? this.stirring(view) ?? placed('parked', 'parked', at);
  }

  /** What would bring a parked bug back. The lead's own edits do not. */
  private stirring({ basis }: DecisionView): Placement | null {
    const { bug, decisions, circumstances } = this;
    const edits = decisions.filter(({ state }) => state === 'applied').map(({ decision }) => decision);
    const ownLabels = edits.flatMap((decision) => (decision.kind === 'labels' ? decision.add : []));
    const labels = basis.labels === null ? null : [...labelsOf(basis), ...ownLabels].join(', ');
    if (hasWorsened(Object.assign({ ...basis, labels }, ...edits.map(wantedFields)), bug))
      return placed('triage', 'worse', bug.changedAt);
    const hasGained = basis.duplicates !== null && circumstances.countDuplicates(bug.id) > basis.duplicates;
    return hasGained ? placed('triage', 'duplicates', null) : null;
  }

  private bySnooze(view: DecisionView, until: number | null): Placement {
    const { bug, circumstances } = this;
    const own = this.decisions.filter(({ state }) => state === 'applied');
    const ownFields = own.flatMap(({ decision }) => [
      ...Object.keys(wantedFields(decision)).map((field) => FOLLOWED_FIELDS[field as FollowedField]),
      ...(decision.kind === 'labels' ? ['keywords'] : decision.kind === 'cc' ? ['cc'] : []),
    ]);
    const ownComments = own.map((each) => exchangeOn(each.decision, each, bug, circumstances).posted);
    const knownUpTo = Math.max(
      view.basis.changedAt ?? Number.POSITIVE_INFINITY,
      ...own.map(({ progress }) => progress.shown?.changedAt ?? 0),
    );
    const hasStirred =
      (bug.changedAt ?? 0) > knownUpTo ||
      commentsSince(bug, view).some((comment) => !ownComments.includes(comment)) ||
      stagesSince(bug, view).some(({ changes }) => changes.some(({ field }) => !ownFields.includes(field)));
    if (hasStirred) return this.stirring(view) ?? placed('triage', 'woke', bug.changedAt);
    if (until !== null && until <= circumstances.clock) return placed('triage', 'woke', until, { until });
    return placed('waiting', 'snoozed', view.at, { until });
  }

  /** Null where the question no longer decides the bug's place. */
  private byQuestion(view: DecisionView, outcome: DecisionView | undefined, otherwise: Placement): Placement | null {
    const { bug, circumstances } = this;
    const turn = this.turnsSince(view).at(-1);
    if (turn && turn.kind !== 'taken') return otherwise.place === 'triage' || outcome ? null : this.byFields(turn);
    if (otherwise.reason === 'holderGone' && outcome) return null;
    const { posted, reply } = exchangeOn(view.decision, view, bug, circumstances);
    const who = view.decision.kind === 'ask' ? view.decision.login : bug.reporter;
    const askedAt = Math.max(
      view.at,
      view.state === 'applied' ? Math.min(posted?.at ?? view.progress.at, view.progress.at) : 0,
    );
    const until = askedAt + circumstances.answerWait;
    if (!reply && view.state === 'overtaken') return null;
    if (!reply && until > circumstances.clock) return placed('waiting', 'question', askedAt, { who, until });

    // A bug that has been given an owner since is that person's to follow up.
    const isOwnersNow = (turn || (outcome && givesOwner(outcome.decision))) && otherwise.place !== 'triage';
    if (isOwnersNow || (outcome && outcome.at > view.at)) return null;
    return reply ? placed('triage', 'answered', reply.at, { who }) : placed('triage', 'unanswered', until, { who });
  }
}

/** `decisions` are those in force on the bug, oldest first. */
export function situationOf(bug: BugRecord, decisions: DecisionView[], circumstances: Circumstances): Situation {
  return new Placer(bug, decisions, circumstances).situation();
}
