import { expect, test } from 'vitest';
import { answersOf } from '../../src/renderer/triage/suggestions/answers';
import { ADA, plantedTracker, restBug } from '../support/planted';
import { projectWith } from '../support/project';

test("the reporter's row has the chance that they fix the bug, and does not assume a fix", async () => {
  // People fix only their own reports here, and most reports are never fixed.
  const history = plantedTracker({ fixed: 60, open: 0 }).flatMap((bug) => {
    const { creation_time, assigned_to: creator, summary } = bug;
    const ignored = [1000, 2000, 3000].map((offset) => restBug(bug.id + offset, { creator, creation_time, summary }));
    return [{ ...bug, creator }, ...ignored];
  });
  const project = await projectWith(
    [...history, restBug(4000, { creator: ADA, creation_time: history.at(-1).creation_time })],
    { train: true },
  );
  const suggestion = await project.suggest(4000, { reporterApart: true });
  const row = answersOf(suggestion).find(({ subject }) => subject === ADA);
  expect(row.probability).toBeLessThanOrEqual(suggestion.fate.fixed);
  expect(row.probability).toBeLessThan(0.5);
  expect(suggestion.reporter.probability).toBeGreaterThan(0.7);
});
