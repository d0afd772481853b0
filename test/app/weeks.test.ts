import { describe, expect, test } from 'vitest';
import { EXPORTS, SAM } from '../support/living-bugzilla';
import { ADA, BO, NOBODY } from '../support/planted';
import { firstMeeting, leadOn } from '../support/weeks';

const assign = (login) => ({ kind: 'assign', login });
const [CLOSE, QUESTION, PARK] = [
  { kind: 'close', resolution: 'WORKSFORME' },
  { kind: 'needinfo', text: 'Which printer?' },
  { kind: 'unassigned' },
];

describe.each(Object.keys(EXPORTS))('with exports of the form "%s"', (form) => {
  test('a bug that was closed by hand and reopened returns, and is closed again only on purpose', async () => {
    const { tracker, lead } = await firstMeeting(form);
    await lead.decide(9, CLOSE);
    await lead.call('finishMeeting');
    tracker.close(9, ADA, 'WORKSFORME');
    await lead.pull(form);
    tracker.reopen(9);
    expect(await lead.pull(form)).toMatchObject({ returned: 1, unapplied: 0 });
    expect([await lead.send(), tracker.writes, await lead.view('meeting')]).toEqual([[], [], ['9']]);
    expect(await lead.bug(9)).toMatchObject({
      why: expect.stringMatching(/^Reopened.* on 4 March, after you closed it\.$/),
      decisions: [],
      earlierDecisions: [
        {
          decision: CLOSE,
          moves: [
            { state: 'waiting', actor: 'lead' },
            { state: 'applied', actor: 'tracker' },
          ],
        },
      ],
    });
    await lead.decide(9, CLOSE);
    expect([await lead.send(), tracker.writes.length]).toEqual([['sent'], 1]);
  });

  test('what came and went unseen is found when sending, and is not written', async () => {
    const { tracker, lead } = await firstMeeting(form);
    await lead.decide(9, CLOSE);
    await lead.decide(10, assign(ADA));
    tracker.close(9, ADA, 'WORKSFORME');
    tracker.edit(9, SAM, { status: 'NEW', resolution: '' });
    tracker.edit(10, BO, { assigned_to: ADA });
    tracker.edit(10, ADA, { assigned_to: NOBODY });
    expect([await lead.send(), tracker.writes]).toEqual([['sent', 'sent'], []]);
    expect([await lead.reason(9), await lead.why(10)]).toEqual([
      'reopened',
      `Handed back by ${ADA} on 4 March, after you assigned it to ${ADA}.`,
    ]);
  });

  test('an assignment that was made and undone before the meeting is no reason to skip this one', async () => {
    const { tracker, lead } = await firstMeeting(form);
    tracker.edit(9, BO, { assigned_to: ADA });
    tracker.edit(9, ADA, { assigned_to: NOBODY });
    await lead.pull(form);
    await lead.decide(9, assign(ADA));
    expect([await lead.send(), tracker.bugs.get(9).assigned_to]).toEqual([['sent'], ADA]);
  });

  test('passing a bug on is no conflict, and a conflict ends when the bug closes', async () => {
    const { tracker, lead } = await firstMeeting(form);
    for (const id of [9, 10]) await lead.decide(id, assign(ADA));
    tracker.edit(9, ADA, { assigned_to: ADA });
    await lead.pull(form);
    for (const id of [9, 10]) tracker.edit(id, ADA, { assigned_to: BO });
    await lead.pull(form);
    expect(await lead.view('conflicts')).toEqual(['10']);
    tracker.close(10, BO);
    expect([await lead.send(), await lead.view('conflicts'), await lead.call('outbox')]).toEqual([
      ['overtaken'],
      [],
      [],
    ]);
  });

  test('a parked bug returns when it gets worse, and a new bug joins the next meeting', async () => {
    const { tracker, lead } = await firstMeeting(form);
    for (const id of [9, 10]) await lead.decide(id, PARK);
    await lead.call('finishMeeting');
    expect(await lead.view('meeting')).toEqual([]);
    tracker.edit(9, SAM, { severity: 'blocker' });
    tracker.edit(10, SAM, { severity: 'minor', comment: 'Still there.' });
    tracker.file(15);
    await lead.pull(form);
    expect([(await lead.view('meeting')).sort(), await lead.view('parked')]).toEqual([['15', '9'], ['10']]);
  });

  test('a remark from before the question is no answer', async () => {
    const { tracker, lead } = await firstMeeting(form);
    tracker.edit(9, SAM, { comment: 'Also on Tuesdays.' });
    tracker.wait(7);
    await lead.pull(form);
    await lead.decide(9, QUESTION);
    expect([await lead.send(), await lead.reason(9)]).toEqual([['sent'], 'question']);
  });
});

describe('places', () => {
  test('an edit alone is no outcome', async () => {
    const { lead } = await firstMeeting();
    const edits = [
      { kind: 'priority', value: 'P1' },
      { kind: 'cc', login: BO },
      { kind: 'labels', add: ['easy', 'print'] },
      { kind: 'milestone', value: '2' },
      { kind: 'note', text: 'Hm.' },
    ];
    for (const edit of edits) expect((await lead.decide(9, edit)).untriaged).toEqual(['9']);
    expect(await lead.send()).toEqual(Array(5).fill('sent'));
    expect([await lead.reason(9), await lead.view('waiting')]).toEqual(['new', []]);
  });

  test('a kept bug returns when its owner drops it, and any owned bug when it is reopened', async () => {
    const { tracker, lead } = await firstMeeting();
    tracker.edit(9, ADA, { assigned_to: ADA });
    await lead.pull();
    await lead.decide(9, { kind: 'keep' });
    await lead.call('finishMeeting');
    tracker.edit(9, ADA, { assigned_to: NOBODY });
    for (const id of [1, 2]) tracker.reopen(id);
    tracker.edit(2, ADA, { status: 'ASSIGNED' });
    await lead.pull();
    expect([await lead.view('meeting'), await lead.reason(9), await lead.reason(1)]).toEqual([
      ['9', '1'],
      'handedBack',
      'reopened',
    ]);
    await lead.decide(1, { kind: 'keep' });
    expect(await lead.reason(1)).toBe('held');
  });

  test('a reopening that a thin export hid counts once the history shows it', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.decide(9, assign(BO));
    tracker.edit(9, BO, { assigned_to: BO });
    tracker.close(9, BO);
    tracker.reopen(9);
    await lead.pull('csv');
    await lead.pull('history');
    expect(await lead.reason(9)).toBe('reopened');
  });

  test('a conflict that a taken-back import left ends when the bug is closed again', async () => {
    const { tracker, lead } = await firstMeeting();
    tracker.close(9, BO);
    await lead.pull('days');
    await lead.decide(9, CLOSE);
    await lead.call('takeBackImport');
    expect(await lead.view('conflicts')).toEqual(['9']);
    await lead.pull();
    expect(await lead.view('conflicts')).toEqual([]);
  });

  test('a holder who has left loses the bug, and one who is away keeps it', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.decide(9, assign(ADA));
    await lead.decide(10, assign(BO));
    await lead.send();
    await lead.decide(11, assign(ADA));
    await lead.call('finishMeeting');
    await lead.call('setPerson', { login: ADA, facts: { hasLeft: true } });
    await lead.call('setPerson', { login: BO, facts: { awayUntil: Date.now() + 1e9 } });
    expect([await lead.view('meeting'), await lead.view('inactive')]).toEqual([
      ['11', '9'],
      ['11', '10', '9'],
    ]);
    expect([await lead.send(), tracker.bugs.get(11).assigned_to]).toEqual([['failed'], NOBODY]);
    await lead.decide(10, { kind: 'keep' });
    expect(await lead.view('inactive')).toEqual(['11', '9']);
  });

  test('a parked bug returns when it gains a duplicate, but not for the lead’s own edit; nor does that end a snooze', async () => {
    const { tracker, lead } = await firstMeeting();
    for (const [id, decision] of [
      [9, PARK],
      [10, PARK],
      [11, { kind: 'snooze', until: null }],
    ]) {
      await lead.decide(id, decision);
      await lead.decide(id, { kind: 'priority', value: 'P1' });
      await lead.decide(id, { kind: 'comment', text: 'Later.' });
    }
    await lead.send();
    tracker.edit(12, BO, { status: 'RESOLVED', resolution: 'DUPLICATE', dupe_of: 9 });
    await lead.pull();
    expect(await Promise.all([9, 10, 11].map(lead.reason))).toEqual(['duplicates', 'parked', 'snoozed']);
  });

  test('a question waits, and returns with its answer or after the days that the lead set', async () => {
    const { tracker, lead } = await firstMeeting();
    for (const id of [9, 10, 11]) await lead.decide(id, QUESTION);
    await lead.decide(11, assign(ADA));
    await lead.send();
    await lead.call('finishMeeting');
    expect([tracker.bugs.get(11).assigned_to, await lead.view('waiting')]).toEqual([ADA, ['11', '10', '9']]);
    tracker.wait(13);
    tracker.edit(9, SAM, { comment: 'The blue one.' });
    tracker.edit(10, BO, { comment: 'Me too.' });
    await lead.pull();
    expect(await lead.view('meeting')).toEqual(['9']);
    tracker.wait(1);
    expect([await lead.view('meeting'), await lead.reason(11)]).toEqual([['10', '9'], 'held']);
    expect(await lead.why(10)).toBe(`No answer came from ${SAM} by 18 March, after you asked.`);
    await lead.call('setPreferences', { answerDays: 30 });
    expect(await lead.reason(10)).toBe('question');
  });

  test('a close replaces a question, and finishing a meeting can be undone', async () => {
    const { lead } = await firstMeeting();
    await lead.decide(9, QUESTION);
    await lead.decide(9, CLOSE);
    expect(await lead.call('finishMeeting')).toEqual({ bugs: 1, byKind: [['close', 1]], undecided: 5, unsent: 1 });
    expect((await lead.call('undo')).label).toMatch(/^Finish/);
    expect(await lead.view('meeting')).toHaveLength(5);
  });
});

describe('sending', () => {
  test.each([
    ['a question on a bug that closed', QUESTION, { status: 'RESOLVED', resolution: 'INVALID' }, 'overtaken'],
    ['a question that the reporter forestalled', QUESTION, { comment: 'It is the blue one.' }, 'overtaken'],
    [
      'a duplicate of another bug',
      { kind: 'duplicate', of: '10' },
      { status: 'RESOLVED', resolution: 'DUPLICATE', dupe_of: 11 },
      'overtaken',
    ],
    ['a CC on a bug that closed', { kind: 'cc', login: BO }, { status: 'RESOLVED', resolution: 'FIXED' }, 'overtaken'],
    ['a priority that someone set otherwise', { kind: 'priority', value: 'P1' }, { priority: 'P5' }, 'conflict'],
  ])('%s is not written, nor called sent', async (_name, decision, edit, state) => {
    const { tracker, lead } = await firstMeeting();
    await lead.decide(9, decision);
    tracker.edit(9, SAM, edit);
    expect([await lead.send(), tracker.writes]).toEqual([[state], []]);
  });

  test.each([assign(ADA), QUESTION, CLOSE, { kind: 'cc', login: BO }])(
    'a success that changes nothing is a failure: $kind',
    async (decision) => {
      const { tracker, lead } = await firstMeeting();
      await lead.decide(9, decision);
      tracker.onWrite = () => 'ignore';
      expect(await lead.send()).toEqual(['failed']);
      tracker.onWrite = () => undefined;
      expect(await lead.send()).toEqual(['sent']);
    },
  );

  test('a change made between the reading and the write is put back, and stays a conflict', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.decide(9, assign(ADA));
    tracker.onWrite = (_bug, { assigned_to }) => void (assigned_to === ADA && tracker.edit(9, BO, { assigned_to: BO }));
    expect([await lead.send(), await lead.send(), tracker.bugs.get(9).assigned_to]).toEqual([
      ['conflict'],
      ['conflict'],
      BO,
    ]);
  });

  test('two sends at once write once', async () => {
    const { tracker, lead } = await firstMeeting();
    const cron = leadOn(tracker, { dataFolder: lead.folder });
    await cron.call('openProject', { path: lead.path });
    await lead.decide(9, QUESTION);
    await Promise.all([lead.send(), cron.send()]);
    expect(tracker.writes).toHaveLength(1);
  });

  test('undo in a send holds back the rest, and keeps track of the write under way', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.call('decide', { decisions: ['9', '10'].map((id) => ({ id, decision: assign(ADA) })) });
    let undone = null;
    tracker.onWrite = async () => {
      undone = await lead.call('undo');
    };
    expect([await lead.send(), tracker.writes.length]).toEqual([['sent', 'withdrawn'], 1]);
    expect(undone.alreadySent).toMatchObject([{ bug: '9', notice: expect.stringContaining('may have reached') }]);
    expect((await lead.bug(9)).earlierDecisions).toMatchObject([{ state: 'applied' }]);
  });

  test.each([
    assign(ADA),
    CLOSE,
    { kind: 'cc', login: BO },
    { kind: 'priority', value: 'P1' },
    { kind: 'labels', add: ['easy'] },
  ])('undoing what was sent says so, and the reverse that it offers puts the tracker back: $kind', async (decision) => {
    const { tracker, lead } = await firstMeeting();
    const fields = () =>
      ['assigned_to', 'resolution', 'cc', 'priority', 'keywords'].map((name) => tracker.bugs.get(9)[name]);
    const before = fields();
    await lead.decide(9, decision);
    await lead.send();
    expect(fields()).not.toEqual(before);
    const [{ notice, reverse }] = (await lead.call('undo')).alreadySent;
    expect(notice).toContain('has already reached the tracker');
    await lead.decide(9, reverse);
    expect([await lead.send(), fields(), await lead.view('untriaged')]).toEqual([
      ['sent'],
      before,
      expect.arrayContaining(['9']),
    ]);
  });

  test('withdrawing one decision leaves the others, and redoing a sent one does not send it again', async () => {
    const { tracker, lead } = await firstMeeting();
    await lead.call('decide', { decisions: [assign(ADA), QUESTION].map((decision) => ({ id: '9', decision })) });
    expect((await lead.call('withdraw', { id: '9', kind: 'assign' })).alreadySent).toEqual([]);
    expect(await lead.send()).toEqual(['sent']);
    for (const method of ['undo', 'undo', 'redo', 'redo']) await lead.call(method);
    expect([await lead.send(), tracker.writes.length]).toEqual([[], 1]);
  });
});

test('a duplicate needs a valid id and makes no circle; an unknown one gets a notice', async () => {
  const { tracker, lead } = await firstMeeting();
  const duplicate = (id, of) => lead.decide(id, { kind: 'duplicate', of });
  tracker.edit(10, BO, { status: 'RESOLVED', resolution: 'DUPLICATE', dupe_of: 11 });
  await lead.pull();
  expect(await duplicate(9, '#10')).toMatchObject({ label: '9: Duplicate of 10', notices: [] });
  await expect(duplicate(11, '9')).rejects.toThrow(
    '11 cannot be a duplicate of 9, which is a duplicate of 10, which is a duplicate of 11',
  );
  for (const of of ['the printer one', 'printer', '0', 'QU-3', '1.5'])
    await expect(duplicate(12, of)).rejects.toThrow('is not a bug id');
  const both = [
    ['12', '13'],
    ['13', '12'],
  ].map(([id, of]) => ({ id, decision: { kind: 'duplicate', of } }));
  await expect(lead.call('decide', { decisions: both })).rejects.toThrow('cannot be a duplicate');
  expect((await duplicate(12, '999')).notices).toEqual([expect.stringContaining('no bug 999')]);
});

describe('two leads', () => {
  async function twoLeads() {
    const { tracker, lead } = await firstMeeting();
    const colleague = leadOn(tracker);
    await colleague.pull();
    return { tracker, lead, colleague, merge: () => lead.call('mergeProject', { path: colleague.path }) };
  }

  test.each([
    [assign(ADA), assign(BO)],
    [QUESTION, CLOSE],
  ])('a dispute is marked and blocks sending until it is settled: $kind', async (ours, theirs) => {
    const { tracker, lead, colleague, merge } = await twoLeads();
    await lead.decide(9, ours);
    await colleague.decide(9, theirs);
    expect(await merge()).toEqual({ taken: 0, conflicts: 1 });
    expect([await lead.send(), tracker.writes]).toEqual([['waiting'], []]);
    expect([await lead.call('outbox'), await lead.call('rows', { ids: ['9'] })]).toMatchObject([
      [{ isDisputed: true }],
      [{ isDisputed: true }],
    ]);
    expect((await lead.call('exportDecisions', { format: 'minutes' })).text).toContain('disputed');
    await lead.call('resolveMergeConflict', { id: (await lead.bug(9)).mergeConflicts[0].id, keep: 'theirs' });
    expect([await lead.send(), (await lead.bug(9)).decisions]).toMatchObject([['sent'], [{ decision: theirs }]]);
  });

  test('a dispute ends with the bug, and opposite duplicates are not sent', async () => {
    const { tracker, lead, colleague, merge } = await twoLeads();
    await lead.decide(9, assign(ADA));
    await colleague.decide(9, assign(BO));
    await lead.decide(10, { kind: 'duplicate', of: '11' });
    await colleague.decide(11, { kind: 'duplicate', of: '10' });
    await merge();
    tracker.close(9, BO);
    expect([await lead.send(), await lead.view('conflicts'), await lead.call('mergeConflicts')]).toEqual([
      ['overtaken', 'failed', 'failed'],
      [],
      [],
    ]);
  });

  test('what their copy has seen applied leaves our outbox, whoever decided it', async () => {
    const { tracker, lead, colleague, merge } = await twoLeads();
    await colleague.decide(9, CLOSE);
    for (const each of [lead, colleague]) await each.decide(10, QUESTION);
    await lead.decide(11, assign(ADA));
    tracker.edit(11, BO, { assigned_to: ADA });
    await colleague.send();
    await colleague.pull('csv');
    await merge();
    expect([await lead.call('outbox'), await lead.view('untriaged')]).toEqual([[], ['14', '13', '12']]);
  });

  test('their new decision on a bug that came back is no rival to our old one', async () => {
    const { tracker, lead, colleague, merge } = await twoLeads();
    await lead.decide(9, assign(ADA));
    await lead.send();
    tracker.edit(9, ADA, { assigned_to: NOBODY });
    await colleague.pull();
    await colleague.decide(9, assign(BO));
    expect([await merge(), await lead.send()]).toEqual([{ taken: 1, conflicts: 0 }, ['sent']]);
  });

  test('a decision that arrives after our meeting ended reaches the next export', async () => {
    const { tracker, lead, colleague, merge } = await twoLeads();
    await colleague.decide(9, assign(BO));
    await lead.decide(10, assign(BO));
    tracker.wait(1);
    await lead.call('finishMeeting');
    await merge();
    expect(JSON.parse((await lead.call('exportDecisions', { format: 'json' })).text)).toMatchObject([{ id: '9' }]);
  });
});

test('minutes quote what was asked and said, and never a private note', async () => {
  const { lead } = await firstMeeting();
  await lead.decide(9, QUESTION);
  await lead.decide(10, { ...CLOSE, text: '# Works <b>here</b>' });
  await lead.decide(10, { kind: 'note', text: 'Reporter is a pest' });
  const { text } = await lead.call('exportDecisions', { format: 'minutes' });
  expect([text.includes('> Which printer?'), text.includes('> \\# Works \\<b\\>here'), text.includes('pest')]).toEqual([
    true,
    true,
    false,
  ]);
});
