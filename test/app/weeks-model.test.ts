// Random weeks of tracker edits, exports, decisions, undo, merges and sends, held to a plain reference.
import { copyFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { EXPORTS, LivingBugzilla, SAM } from '../support/living-bugzilla';
import { LivingMock } from '../support/living-mock';
import { ADA, BO, NOBODY } from '../support/planted';
import { fakeClock, leadOn, MONDAY } from '../support/weeks';
import { gainsays, hasComeBack, isOpen, shows } from '../support/weeks-reference';

const HISTORIES = Number(process.env.WHOFIX_HISTORIES ?? 100);
const SEED = Number(process.env.WHOFIX_SEED ?? 1);
const BUGS = [3, 4];
const ROUGH = ['days', 'undated'];

const EDITS = {
  toAda: (tracker, id) => tracker.edit(id, BO, { assigned_to: ADA }),
  toBo: (tracker, id) => tracker.edit(id, BO, { assigned_to: BO }),
  handBack: (tracker, id) => tracker.edit(id, ADA, { assigned_to: NOBODY }),
  closeOrReopen: (tracker, id) =>
    isOpen(tracker.bugs.get(id))
      ? tracker.close(id, BO, 'WONTFIX')
      : tracker.edit(id, SAM, { status: 'NEW', resolution: '', dupe_of: null }),
  fixOrReopen: (tracker, id) => (isOpen(tracker.bugs.get(id)) ? tracker.close(id, BO) : tracker.reopen(id)),
  raise: (tracker, id) => tracker.edit(id, BO, { priority: tracker.bugs.get(id).priority === 'P1' ? 'P2' : 'P1' }),
  answer: (tracker, id) => tracker.edit(id, SAM, { comment: `Remark ${tracker.bugs.get(id).comments.length}.` }),
};
const DECISIONS = [
  { kind: 'assign', login: ADA },
  { kind: 'assign', login: BO },
  { kind: 'close', resolution: 'WONTFIX' },
  { kind: 'duplicate', of: '1' },
  { kind: 'needinfo' },
  { kind: 'priority', value: 'P1' },
  { kind: 'cc', login: BO },
  { kind: 'unassigned' },
  { kind: 'keep' },
  { kind: 'snooze', until: null },
];

/** With the hooks that the other trackers' mocks have. */
class WatchedBugzilla extends LivingBugzilla {
  edit(id, ...rest) {
    const changes = super.edit(id, ...rest);
    this.onEdit?.(id);
    return changes;
  }

  exportOf = (form, bugs) => EXPORTS[form](bugs);
  interpret = (project) => project;
}

const TRACKERS = [
  { name: 'Bugzilla', histories: HISTORIES, start: () => new WatchedBugzilla({ fixed: 2, open: BUGS.length }) },
  ...['Jira Cloud', 'Jira Data Center', 'GitHub'].map((name) => ({
    name,
    histories: Math.ceil(HISTORIES / 3),
    start: () => LivingMock.start(name),
  })),
];

/** One history: the real tracker, two leads' projects, and what the reference knows of them. */
class Weeks {
  /** By origin: the decision, and the first and last versions of its bug that the lead may have been looking at. */
  made = new Map();
  written = new Set();
  faults = [];

  constructor(tracker, projects) {
    this.tracker = tracker;
    this.versions = new Map(BUGS.map((id) => [id, [structuredClone(tracker.bugs.get(id))]]));
    this.snapshots = [this.snapshot()];
    // `seen` is the newest version that a lead is sure to have; `isExact` lasts until dates could mislead them.
    this.leads = projects.map((project) => ({
      ...tracker.interpret(project),
      seen: new Map(BUGS.map((id) => [id, 0])),
      isExact: true,
    }));
    tracker.onEdit = (id) => {
      this.versions.get(id).push(structuredClone(tracker.bugs.get(id)));
      this.snapshots.push(this.snapshot());
    };
  }

  snapshot = () => new Map(BUGS.map((id) => [id, this.versions.get(id).length - 1]));

  edit = ({ bug, edit }) => EDITS[edit](this.tracker, bug);
  wait = ({ days }) => this.tracker.wait(days);

  async import({ lead, form, age = 0 }) {
    const snapshot = this.snapshots.at(-1 - Math.min(age, this.snapshots.length - 1));
    await lead.importText(
      this.tracker.exportOf(
        form,
        BUGS.map((id) => this.versions.get(id)[snapshot.get(id)]),
      ),
    );
    if (ROUGH.includes(form)) lead.isExact = false;
    for (const id of BUGS) lead.seen.set(id, Math.max(lead.seen.get(id), snapshot.get(id)));
  }

  async decide({ lead, bug, decision }) {
    const full = decision.kind === 'needinfo' ? { ...decision, text: `Question ${this.made.size}?` } : decision;
    if ((await lead.call('status')).project.cannotTake.includes(decision.kind)) return;
    await lead.decide(bug, full);
    const { decisions, earlierDecisions } = await lead.bug(bug);
    const { origin } = [...decisions, ...earlierDecisions].find((each) => !this.made.has(each.origin));
    const [first, last] = lead.isExact
      ? [lead.seen.get(bug), lead.seen.get(bug)]
      : [0, this.versions.get(bug).length - 1];
    this.made.set(origin, {
      bug,
      decision: full,
      first,
      last,
      now: this.versions.get(bug).length - 1,
      isExact: lead.isExact,
    });
  }

  /** These may have nothing to act on. */
  async turn({ lead, method, bug }) {
    await lead
      .call(method, { id: String(bug) })
      .catch((error) => expect(error.message).toMatch(/nothing to|has no decision|no import to/));
    if (method === 'takeBackImport') lead.isExact = false;
  }

  merge = ({ lead }) => lead.call('mergeProject', { path: this.leads.find((other) => other !== lead).path });

  async settle({ lead, keep }) {
    for (const { id } of await lead.call('mergeConflicts')) await lead.call('resolveMergeConflict', { id, keep });
  }

  async send({ lead, fault }) {
    const before = await lead.call('outbox');
    this.tracker.onWrite = async (bug, isPreparation) => {
      // A step before the write proper changes nothing that the reference follows.
      if (isPreparation === true) return fault === 'undo' ? undefined : fault;
      await this.checkWrite(lead, bug, fault !== 'ignore' && fault !== 'lose before').catch((error) =>
        this.faults.push(error),
      );
      if (fault === 'undo') await this.turn({ lead, method: 'undo' });
      return fault;
    };
    this.tracker.onRead = (id) => lead.seen.set(id, this.versions.get(id).length - 1);
    await lead
      .send()
      .catch((error) =>
        expect([fault, error.message]).toEqual([
          expect.stringMatching(/^lose/),
          expect.stringMatching(/did not answer/),
        ]),
      );
    if (this.faults.length > 0) throw this.faults[0];
    if (!fault) this.checkNothingIsLeft(before);
  }

  async checkWrite(lead, bug, takesEffect) {
    const { decisions, mergeConflicts } = await lead.bug(bug.id);
    const sending = decisions.filter(({ progress }) => progress.state === 'sending');
    expect(sending, 'each write is of one decision in force').toHaveLength(1);
    const [{ origin, text, decision, basis }] = sending;
    const since = this.versions.get(bug.id).slice(this.made.get(origin).last);
    expect(this.written.has(origin), 'written twice').toBe(false);
    expect(
      since.some((version) => shows(decision, version)),
      'written though the tracker has shown it',
    ).toBe(false);
    expect(
      since
        .slice(1)
        .some((after, n) =>
          gainsays({ ...decision, ...(decision.kind === 'needinfo' && { kind: 'comment' }) }, since[n], after),
        ),
      'written over a later change',
    ).toBe(false);
    if (decision.kind === 'assign')
      expect(bug.assigned_to, 'written over a holder whom the lead had not seen').toBe(basis.assignee);
    expect(
      mergeConflicts.map(({ ours }) => ours),
      'written though disputed',
    ).not.toContain(text);
    if (takesEffect) this.written.add(origin);
  }

  /** After a clean send the tracker has shown every decision that nothing stood in the way of. */
  checkNothingIsLeft(outbox) {
    for (const { origin, isDisputed } of outbox) {
      const { bug, decision, first, isExact } = this.made.get(origin);
      const since = this.versions.get(bug).slice(first);
      const isBlocked =
        isDisputed || !isExact || since.slice(1).some((after, n) => gainsays(decision, since[n], after));
      const mayBeMisled = this.leads.some((lead) => !lead.isExact);
      if (!isBlocked && !mayBeMisled)
        expect(
          since.some((version) => shows(decision, version)),
          'a decision was lost',
        ).toBe(true);
    }
  }

  async checkProject(lead) {
    const views = Object.fromEntries(
      await Promise.all(
        ['untriaged', 'waiting', 'snoozed', 'parked', 'conflicts'].map(async (view) => [view, await lead.view(view)]),
      ),
    );
    for (const id of BUGS) {
      const bug = await lead.bug(id);
      const isIn = (view) => views[view].includes(String(id));
      const places = [
        isIn('untriaged'),
        isIn('parked'),
        bug.placement.place === 'waiting' && (isIn('waiting') || isIn('snoozed')),
        bug.placement.place === 'owned',
      ];
      expect(places.filter(Boolean), `bug ${id} is in one place`).toHaveLength(isOpen(bug) ? 1 : 0);
      if (!isOpen(bug))
        expect([isIn('conflicts'), bug.mergeConflicts], 'a conflict on a closed bug').toEqual([false, []]);
      for (const { origin, state } of [...bug.decisions, ...bug.earlierDecisions]) {
        const { decision, first } = this.made.get(origin);
        const from = this.leads.every((each) => each.isExact) ? first : 0;
        if (state === 'applied')
          expect(
            this.versions
              .get(id)
              .slice(from)
              .some((version) => shows(decision, version)),
            'called sent, though the tracker lacks it',
          ).toBe(true);
      }
    }
  }

  /** With the whole truth imported, an owned bug has an owner, and one that came back after the last decision on it is in triage. */
  async checkEnd(lead) {
    for (const id of BUGS) this.tracker.edit(id, BO);
    await this.import({ lead, form: 'history' });
    await this.checkProject(lead);
    for (const id of BUGS) {
      const [bug, truth] = [await lead.bug(id), this.tracker.bugs.get(id)];
      expect([bug.assignee, bug.resolution, bug.priority]).toEqual([
        truth.assigned_to,
        truth.resolution,
        truth.priority,
      ]);
      if (bug.placement.place === 'owned') expect(bug.assignee, 'owned by nobody').not.toBe(NOBODY);
      const decidedAt = Math.max(0, ...bug.decisions.map(({ origin }) => this.made.get(origin).now));
      const isPending = bug.decisions.some(({ state }) => state === 'waiting');
      if (!isPending && hasComeBack(this.versions.get(id).slice(decidedAt)))
        expect(bug.placement.place, `bug ${id} came back`).toBe('triage');
    }
  }
}

const [lead, bug] = [fc.constantFrom(0, 0, 1), fc.constantFrom(...BUGS, BUGS[0])];
const action = (weight, name, fields) => ({
  weight,
  arbitrary: fc.record({ name: fc.constant(name), ...fields }, { noNullPrototype: true }),
});
const actions = fc.oneof(
  action(6, 'edit', { bug, edit: fc.constantFrom(...Object.keys(EDITS)) }),
  action(3, 'import', { lead, form: fc.constantFrom('history', 'comments', 'csv'), age: fc.constantFrom(0, 0, 1, 3) }),
  action(1, 'import', { lead, form: fc.constantFrom(...ROUGH), age: fc.constantFrom(0, 0, 1, 3) }),
  action(9, 'decide', { lead, bug, decision: fc.constantFrom(...DECISIONS) }),
  action(2, 'turn', {
    lead,
    bug,
    method: fc.constantFrom('undo', 'undo', 'redo', 'withdraw', 'finishMeeting', 'takeBackImport'),
  }),
  action(2, 'merge', { lead }),
  action(1, 'settle', { lead, keep: fc.constantFrom('ours', 'theirs') }),
  action(6, 'send', {
    lead,
    fault: fc.constantFrom(undefined, undefined, undefined, 'lose before', 'lose after', 'ignore', 'undo'),
  }),
  action(1, 'wait', { days: fc.constantFrom(1, 7, 15) }),
);

test.for(TRACKERS)(
  '$histories random histories on $name lose no bug and repeat no write',
  { timeout: HISTORIES * 5000 },
  async (kind) => {
    fakeClock();
    const start = () => {
      vi.setSystemTime(MONDAY);
      return kind.start();
    };
    let tracker = await start();
    const current = {
      access: tracker.access,
      fetch: (...request) => tracker.fetch(...request),
      export: () => tracker.export(),
    };
    const [template, ...projects] = [leadOn(current), leadOn(current), leadOn(current)];
    await template.pull();
    // An import that changes something, so that taking one back never empties the project.
    tracker.edit(1, BO, { comment: 'Thanks.' });
    await template.pull();
    await template.call('closeProject');
    let writes = 0;

    const property = fc.asyncProperty(
      fc.array(actions, { minLength: 8, maxLength: 20, size: 'max' }),
      async (history) => {
        tracker = await start();
        for (const project of projects) {
          await project.call('closeProject');
          copyFileSync(template.path, project.path);
          await project.call('openProject', { path: project.path });
        }
        const weeks = new Weeks(tracker, projects);
        for (const { name, ...fields } of history) {
          const acting = weeks.leads[fields.lead];
          tracker.wait();
          await weeks[name]({ ...fields, lead: acting });
          if (acting) await weeks.checkProject(acting);
        }
        await weeks.checkEnd(weeks.leads[0]);
        writes += tracker.writes.length;
      },
    );
    await fc.assert(property, { seed: SEED, numRuns: kind.histories });
    expect(writes).toBeGreaterThan(kind.histories / 4);
  },
);
