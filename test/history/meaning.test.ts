import { describe, expect, test } from 'vitest';
import { guessAccountKinds } from '../../src/main/history/account-kinds';
import { guessAliases } from '../../src/main/history/aliases';
import { lastSustainedActivity } from '../../src/main/history/last-activity';
import { DAY, isoTime } from '../../src/shared/time';
import { historyOf } from '../support/history';
import { ADA, BO, restBug, START } from '../support/planted';

const at = (days) => isoTime(START + days * DAY);
const fixed = (id, fields) => restBug(id, { status: 'RESOLVED', resolution: 'FIXED', ...fields });
const edit = (who, days, field_name, removed, added) => ({
  who,
  when: at(days),
  changes: [{ field_name, removed, added }],
});

test('the fixer is the assignee, or a developer who resolved a placeholder’s bug', () => {
  const resolvedBy = (who) => [edit(who, 9, 'resolution', '', 'FIXED')];
  const { bugs } = historyOf([
    fixed(1, { assigned_to: ADA, history: resolvedBy('qa@example.org') }),
    fixed(2, { history: resolvedBy(ADA) }),
    fixed(3, { history: resolvedBy('qa@example.org') }),
    fixed(4, { assigned_to: ADA, resolution: 'WONTFIX' }),
  ]);
  expect(bugs.map(({ fixer }) => fixer)).toEqual([ADA, ADA, null, null]);
  expect(bugs[0].closedAt).toBe(START + 9 * DAY);
});

test('a bug is rewound to how it was filed', () => {
  const history = [
    edit(BO, 2, 'component', 'General', 'Editor'),
    edit(BO, 3, 'component', 'Editor', 'Sync'),
    edit(BO, 3, 'summary', 'It broke', 'Sync race'),
  ];
  expect(historyOf([restBug(1, { summary: 'Sync race', component: 'Sync', history })]).bugs[0]).toMatchObject({
    summary: 'It broke',
    component: 'General',
    moves: [{ component: 'Editor' }, { component: 'Sync' }],
  });
});

test('without a recorded fix time, a bulk note years later is not taken for the fix', () => {
  const bugs = Array.from({ length: 12 }, (_, n) =>
    fixed(n + 1, {
      assigned_to: ADA,
      last_change_time: at(900),
      comments: [
        { creator: ADA, creation_time: at(20 + n), text: 'Fixed.' },
        { creator: ADA, creation_time: at(900), text: 'Closing old bugs.' },
      ],
    }),
  );
  expect(historyOf(bugs).bugs.map(({ closedAt }) => (closedAt - START) / DAY)).toEqual(bugs.map((_, n) => 20 + n));
});

test('a stray late edit does not move "now"', () => {
  const days = Array.from({ length: 50 }, (_, n) => (100 - n) * DAY);
  expect(lastSustainedActivity({ filings: days, edits: [380 * DAY, 379 * DAY, 378 * DAY, 377 * DAY, ...days] })).toBe(
    100 * DAY,
  );
});

describe('guessing who is not a person', () => {
  const account = (login, fields = {}) => ({ login, name: null, assigned: 60, reported: 0, commented: 0, ...fields });
  const talkers = Array.from({ length: 8 }, (_, n) => account(`person${n}`, { commented: 9 }));
  const kindOf = (subject, others = []) =>
    guessAccountKinds([subject, ...others]).find(({ login }) => login === subject.login)?.kind ?? 'person';

  test.each([
    'nobody@example.org',
    'Platform-UI-Inbox@example.org',
    'swt-triaged@example.org',
    'Bugzilla',
    'none',
    'unassignedbugs@example.org',
    'krita-bugs-null@example.org',
    'evince-maint',
    'ports-bugs@example.org',
    'all@lists.example.org',
    'dev@tomcat.example.org',
    'general@js.bugs',
  ])('%s is a placeholder', (login) => {
    expect(kindOf(account(login))).toBe('placeholder');
  });

  test('a user who is named like nobody is a person if they speak as often as they hold a bug', () => {
    const user = (counts) => account('Mr-Nobody7', { statedKind: 'person', ...counts });
    expect(kindOf(user({ assigned: 0, reported: 1 }))).toBe('person');
    expect(kindOf(user({ assigned: 2, commented: 2 }))).toBe('person');
    expect(kindOf(user({ assigned: 60, commented: 2 }))).toBe('placeholder');
  });

  test.each([
    account('quill-bugs', { name: 'Jo Weiß' }),
    account('bugs.michael', { commented: 4 }),
    account('talbot', { commented: 90 }),
    account('ivan@list.ru'),
    account('quiet@example.org'),
  ])('$login is a person', (subject) => {
    expect(kindOf(subject)).toBe('person');
  });

  test('silence counts only where others speak, and bots are known by name and habit', () => {
    expect(kindOf(account('vsx'), talkers)).toBe('placeholder');
    expect(kindOf(account('newcomer', { assigned: 25 }), talkers)).toBe('person');
    expect(kindOf(account('quillqa', { assigned: 2, commented: 900 }))).toBe('bot');
    expect(kindOf(account('dependabot[bot]'))).toBe('bot');
  });
});

test('a shortened login joins a whole one only where that is unambiguous', () => {
  const aliases = (...accounts) =>
    Object.fromEntries(guessAliases(accounts.map(([login, assigned, name = null]) => ({ login, assigned, name }))));
  expect(aliases(['ada', 2], [ADA, 5])).toEqual({ ada: ADA });
  expect(aliases(['ada', 50], [ADA, 5])).toEqual({ [ADA]: 'ada' });
  expect(aliases(['ada example org', 1], [ADA, 5])).toEqual({ 'ada example org': ADA });
  expect(aliases(['ada', 2], [ADA, 5], ['ada@other.example', 5])).toEqual({});
  expect(aliases(['ada', 2, 'Ada North'], [ADA, 5, 'Ada South'])).toEqual({});
  expect(aliases(['ada', 50], [ADA, 0])).toEqual({});
});
