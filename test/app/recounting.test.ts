// An import looks only at the bugs that it touches. What it infers must be what a look at them all gives.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reread } from '../../src/main/app/mirroring/rereading';
import { Project } from '../../src/main/app/project';
import { advance } from '../../src/main/app/triage/lifecycle';
import { nodeHost } from '../../src/main/cli/node-host';
import { getSetting, write } from '../../src/main/store/settings';
import { seededRandom, shuffled } from '../../src/ml/random';
import { range } from '../../src/shared/collections';
import { DAY, isoTime } from '../../src/shared/time';
import { ADA, BO, NOBODY, restBug, START } from '../support/planted';
import { newProject } from '../support/project';

const TABLES = [
  'select * from account',
  'select * from component',
  'select bug, place, reason, holder from place',
  "select * from setting where name in ('lastActivity', 'bugCount')",
];

const person = fc.constantFrom(ADA, ADA, ADA, ADA, ADA, BO, 'bo', NOBODY, 'build-bot@example.org');
const state = fc.record({
  id: fc.integer({ min: 1, max: 30 }),
  component: fc.constantFrom('General', 'General', 'General', 'Kitchen', 'Attic'),
  assigned_to: person,
  commenter: person,
  isFixed: fc.boolean(),
});

function bugIn(week, { id, commenter, isFixed, ...fields }) {
  const when = isoTime(START + (30 + 7 * week) * DAY + id * 1000);
  return restBug(id, {
    ...fields,
    creator: `user${id % 4}@example.org`,
    last_change_time: when,
    comments: [{ creator: commenter, creation_time: when, text: `Seen in week ${week}.` }],
    ...(isFixed && { status: 'RESOLVED', resolution: 'FIXED', cf_last_resolved: when }),
  });
}

test.each([
  ['a first import', { minLength: 1, maxLength: 1 }],
  ['any run of imports', { minLength: 2, maxLength: 5 }],
])('counts, guesses and places are those of a full recount, after %s', async (_, length) => {
  const bugs = { minLength: 1, maxLength: 16, size: 'max' };
  // An export may give a bug twice.
  const week = fc.oneof(fc.uniqueArray(state, { ...bugs, selector: ({ id }) => id }), fc.array(state, bugs));
  const weeks = fc.array(week, length);
  await fc.assert(
    fc.asyncProperty(weeks, async (imports) => {
      const { importBugs, call, path, folder } = newProject();
      for (const [week, states] of imports.entries()) await importBugs(states.map((each) => bugIn(week, each)));
      await call('closeProject');
      const project = new Project(
        path,
        { ...nodeHost('.', false), dataFolder: folder },
        { name: 'lead' },
        { mayCreate: false },
      );
      const contents = () => TABLES.map((select) => project.db.prepare(select).all());
      const [found, offered] = [contents(), getSetting(project.db, 'fieldValues')];
      write(project.db, () => {
        reread(project.db);
        advance(project, { ids: null });
      });
      const [recounted, inUse] = [contents(), getSetting(project.db, 'fieldValues')];
      project.close();
      expect(found).toEqual(recounted);
      // A value that has gone out of use may still be offered, after the rest.
      for (const [field, values] of Object.entries(inUse))
        expect(offered[field].slice(0, values.length)).toEqual(values);
    }),
    { seed: 11, numRuns: 30 },
  );
});

test("an old open bug's milestone is still offered after an import that does not touch it", async () => {
  const { importBugs, call } = newProject();
  const closed = { status: 'RESOLVED', resolution: 'FIXED' };
  await importBugs([restBug(1, { target_milestone: 'Someday' }), ...range(2100).map((n) => restBug(3 + n, closed))]);
  await importBugs([restBug(2, { target_milestone: 'Later' })]);
  expect((await call('choices')).values.milestone).toEqual(['Later', 'Someday']);
});

test("a large component's default assignee is that of its newest bugs, wherever the export lists them", async () => {
  const { importBugs, call } = newProject();
  const bugs = range(900).map((n) => restBug(1 + n, { assigned_to: n < 865 ? ADA : BO }));
  await importBugs(shuffled(bugs, seededRandom(1)));
  expect((await call('choices')).components).toMatchObject([{ bugs: 900, defaultAssignee: BO }]);
});

test("when a component's default assignee changes, the old one's bugs are theirs and the new one's need triage", async () => {
  const { importBugs, view } = newProject();
  const filedTo = (assigned_to, first) => range(40).map((n) => restBug(first + n, { assigned_to }));
  await importBugs([restBug(1, { assigned_to: BO }), ...filedTo(ADA, 2)]);
  expect(await view('untriaged', { ids: ['1', '2'] })).toEqual(['2']);
  await importBugs(filedTo(BO, 42));
  expect(await view('untriaged', { ids: ['1', '2'] })).toEqual(['1']);
});
