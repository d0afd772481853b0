import { FOLLOWED_FIELDS, type FollowedField } from '../../../shared/bug-state';
import { commentFor, type Decision } from '../../../shared/decisions';
import { messageOf, UserError } from '../../../shared/errors';
import type { DecisionView, Move } from '../../../shared/lifecycle';
import type { BugRecord } from '../../../shared/records';
import { basisOf } from '../../history/course';
import { withoutFutureDates } from '../../history/future-dates';
import { areSameBug } from '../../history/merge';
import type { Circumstances } from '../../history/placement';
import { isSameValue } from '../../history/timeline';
import { wantedFields } from '../../history/verdict';
import { addMove } from '../../store/moves';
import { write } from '../../store/settings';
import { BugGone, type Connection, type Overwritten, TrackerRefusal } from '../../trackers/tracker';
import type { Intake } from '../mirroring/intake';
import { trackerOf } from '../mirroring/tracker';
import type { Project } from '../project';
import { circumstancesOf } from './circumstances';
import { everyDecisionOn } from './decision-views';
import { openDisputes } from './disputes';
import { circleThrough } from './duplicates';
import { advance, nextMove } from './lifecycle';
import { disputeOver } from './outbox';
import { reverseOf } from './reversing';

/** A move can reset the holder and the milestone, and a close would overtake whatever came after it. */
const ORDER: Partial<Record<Decision['kind'], number>> = {
  reopen: -3,
  assign: -2,
  unassign: -2,
  accept: -2,
  move: -1,
  close: 1,
  duplicate: 1,
};

/** Sends the decisions on one bug. The journal is read afresh at each step, since the lead may undo meanwhile. */
export class BugSender {
  private readonly circumstances: Circumstances;
  /** The bug as the tracker last showed it. */
  private live!: BugRecord;
  /** Set once a move of our own has changed what the other decisions were based on. */
  private afterMove: BugRecord | undefined;

  constructor(
    private readonly project: Project,
    private readonly connection: Connection,
    private readonly intake: Intake,
    private readonly id: string,
  ) {
    this.circumstances = circumstancesOf(project);
  }

  async send(origins: Set<string>): Promise<void> {
    const chosen = this.decisions()
      .filter(({ origin }) => origins.has(origin))
      .sort((a, b) => (ORDER[a.decision.kind] ?? 0) - (ORDER[b.decision.kind] ?? 0));
    try {
      await this.read();
    } catch (error) {
      for (const { origin } of chosen) this.noteRefusal(origin, error);
      return;
    }
    for (const { origin } of chosen) {
      const view = this.claim(origin);
      if (view) await this.deliver(view);
    }
  }

  private decisions(): DecisionView[] {
    return everyDecisionOn(this.project.db, [this.id]);
  }

  /** Records the moves that `choose` calls for, in one write with reading the decisions. */
  private record(choose: (view: DecisionView) => (Pick<Move, 'state'> & Partial<Move>) | null): void {
    const { project } = this;
    write(project.db, () => {
      for (const view of this.decisions()) {
        const move = choose(view);
        if (move)
          addMove(project.db, view, {
            at: Date.now(),
            actor: 'tracker',
            author: null,
            detail: '',
            shown: null,
            ...move,
          });
      }
      advance(project, { ids: [this.id], checksRules: false });
    });
  }

  private async fetch(): Promise<void> {
    const { connection, id } = this;
    const { feed } = await connection.fetch(id);
    await this.intake.take(async (sink) => {
      sink.tracker(trackerOf(this.project).kind, connection.address);
      feed({
        ...sink,
        record: (record) => {
          if (areSameBug(this.project.bug(id), record) === false)
            throw new UserError(
              `Bug ${id} at ${connection.address} is not this project's bug ${id}; check the address.`,
            );
          this.live = withoutFutureDates(record, Date.now());
          sink.record(record);
        },
      });
    });
  }

  private judgeAll(): void {
    const rebased = (view: DecisionView): DecisionView =>
      this.afterMove ? { ...view, basis: basisOf(this.afterMove), at: Date.now() } : view;
    this.record((view) =>
      nextMove(view.decision.kind === 'milestone' ? rebased(view) : view, this.live, this.circumstances, true),
    );
  }

  private async read(): Promise<void> {
    await this.fetch();
    this.judgeAll();
    // The tracker has been read since, and lacks it.
    this.record(({ progress }) =>
      progress.state === 'sending' ? { state: 'failed', detail: 'The tracker does not show the change.' } : null,
    );
  }

  private objectionTo({ decision }: DecisionView): string | null {
    const { isGone, nameOf } = this.circumstances;
    if (decision.kind === 'duplicate') return circleThrough(this.project, this.id, decision.of);
    const isForSomeoneGone =
      decision.kind === 'assign' &&
      isGone(decision.login) &&
      this.decisions().every(({ basis, isInForce }) => !isInForce || basis.absence !== 'gone');
    return isForSomeoneGone ? `${nameOf(decision.login)} has left since; decide again.` : null;
  }

  /** Marks the decision as on its way, if it may still be sent. */
  private claim(origin: string): DecisionView | undefined {
    let claimed: DecisionView | undefined;
    this.record((view) => {
      if (view.origin !== origin || view.state !== 'waiting' || disputeOver(view, openDisputes(this.project.db)))
        return null;
      const objection = this.objectionTo(view);
      if (objection) return { state: 'failed', actor: 'rule', detail: objection };
      claimed = view;
      return {
        state: 'sending',
        actor: 'lead',
        author: this.project.profile.name,
        detail: 'No answer came; send again to find out.',
      };
    });
    return claimed;
  }

  private async deliver({ origin, decision }: DecisionView): Promise<void> {
    let overwritten: Overwritten;
    try {
      overwritten = await this.connection.apply(this.id, decision, commentFor(decision, this.circumstances.nameOf));
    } catch (error) {
      return this.noteRefusal(origin, error);
    }
    await this.giveBack(origin, decision, overwritten);
    if (decision.kind === 'move') {
      await this.fetch();
      this.afterMove = this.live;
    }
    await this.read();
  }

  /** No tracker checks for a change between our reading and our writing, but its answer may show one. */
  private async giveBack(origin: string, decision: Decision, overwritten: Overwritten): Promise<void> {
    const raced = (Object.keys(wantedFields(decision)) as FollowedField[]).flatMap((field) => {
      const [theirs, read] = [overwritten[FOLLOWED_FIELDS[field]], this.live[field]];
      return theirs !== undefined && read !== null && !isSameValue(field, theirs, read) ? [[field, theirs]] : [];
    });
    const reverse =
      raced.length > 0 &&
      reverseOf(decision, { ...basisOf(this.live), ...Object.fromEntries(raced) }, this.circumstances);
    if (!reverse) return;
    await this.connection.apply(this.id, reverse, null);
    await this.fetch();
    const [[field, value]] = raced;
    const detail = `Someone set the ${field} to ${value} at the same moment, and that was put back.`;
    const state = this.circumstances.meaning.isOpen(this.live) ? 'conflict' : 'overtaken';
    this.record((view) => (view.origin === origin ? { state, detail, shown: basisOf(this.live) } : null));
  }

  private noteRefusal(origin: string, error: unknown): void {
    if (!(error instanceof TrackerRefusal)) throw error;
    const state = error instanceof BugGone && error.reason !== 'hidden or deleted' ? 'overtaken' : 'failed';
    const isPending = ({ progress }: DecisionView): boolean =>
      ['waiting', 'sending', 'failed'].includes(progress.state);
    this.record((view) => (view.origin === origin && isPending(view) ? { state, detail: messageOf(error) } : null));
  }
}
