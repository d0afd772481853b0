// Moved, cloned and migrated bugs have dates in any order, and a comment can come after the last sustained activity.
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/ml/random';
import { toData, UNTRAINED } from '../../src/ml/triage/fitted';
import { Predictor } from '../../src/ml/triage/learning/predictor';
import { Scorer } from '../../src/ml/triage/learning/scorer';
import { range } from '../../src/shared/collections';
import { DAY, isoTime } from '../../src/shared/time';
import { AREAS, BO, later, NOBODY, plantedTracker } from '../support/planted';
import { projectWith } from '../support/project';

function unsoundPathsIn(value, path = '') {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, part]) => unsoundPathsIn(part, `${path}.${name}`));
}

function disordered(seed) {
  const random = seededRandom(seed);
  const oneOf = (values) => values[Math.floor(random() * values.length)];
  const people = Object.keys(AREAS);
  const bugs = plantedTracker({ fixed: 700, open: 40 });
  return bugs.map((bug) => {
    if (random() < 0.5) return bug;
    const anyTime = () => isoTime(Date.parse(bug.creation_time) + oneOf([-1, 1]) * oneOf([0, 0.5, 3, 40, 900]) * DAY);
    const change = (field_name, removed, added) => ({
      when: anyTime(),
      who: oneOf(people),
      changes: [{ field_name, removed, added }],
    });
    const comment = () => ({ creator: oneOf(people), creation_time: anyTime(), text: oneOf(['Which version?', '']) });
    const isCopy = bug.status === 'RESOLVED' && random() < 0.2;
    return {
      ...bug,
      ...(isCopy && { resolution: 'DUPLICATE', dupe_of: oneOf(bugs).id }),
      ...(bug.cf_last_resolved && { cf_last_resolved: anyTime() }),
      last_change_time: anyTime(),
      comments: [...bug.comments, ...range(oneOf([1, 3])).map(comment)],
      history: [change('component', 'Attic', 'General'), change('assigned_to', NOBODY, oneOf(people))],
    };
  });
}

test.each([1, 2, 3])('every chance is a number, whatever the order of the dates (seed %i)', async (seed) => {
  const { call, view } = await projectWith(disordered(seed), { train: true });
  const suggestions = await call('suggest', { ids: await view('open'), explain: true });
  expect(suggestions).toHaveLength(40);
  expect(unsoundPathsIn(suggestions)).toEqual([]);
});

test('a comment long after all other activity leaves its bug a chance of being fixed', async () => {
  const bugs = plantedTracker({ open: 40 });
  const { importBugs, suggest } = await projectWith(bugs, { train: true });
  const bug = bugs[245];
  const { last_change_time: creation_time } = later(bug, {}, 300);
  await importBugs([later(bug, { comments: [...bug.comments, { creator: BO, creation_time, text: 'Hm.' }] }, 300)]);
  const chance = (await suggest(bug.id)).fate.fixed;
  expect(chance).toBeGreaterThan(0);
  expect(chance).toBeLessThan(1);
});

test('a model whose weights are not numbers is never stored', () => {
  const { scorer, calibration } = UNTRAINED.predictors.fixed;
  const fixed = new Predictor(new Scorer(scorer.weights.with(3, Number.NaN), scorer.width), calibration);
  expect(() => toData({ ...UNTRAINED, predictors: { ...UNTRAINED.predictors, fixed } })).toThrow(/fixed/);
});
