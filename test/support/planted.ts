import { seededRandom } from '../../src/ml/random';
import { DAY, HOUR, isoTime } from '../../src/shared/time';

export const START = Date.UTC(2020, 0, 1);

export const AREAS = {
  'ada@example.org': ['kettle', 'boiler', 'steam', 'valve', 'whistle', 'spout'],
  'bo@example.org': ['ledger', 'invoice', 'refund', 'tariff', 'receipt', 'audit'],
  'cy@example.org': ['orbit', 'comet', 'telescope', 'eclipse', 'nebula', 'planet'],
  'di@example.org': ['violin', 'chord', 'tempo', 'sonata', 'octave', 'melody'],
};
export const [ADA, BO, CY, DI] = Object.keys(AREAS);
export const NOBODY = 'nobody@example.org';
const FILLER = ['window', 'button', 'crash', 'slow', 'wrong', 'dialog', 'update', 'missing', 'error', 'screen'];

/** A Bugzilla REST bug, open and untriaged unless told otherwise. */
export function restBug(id, { description = 'It fails.', comments = [], ...fields } = {}) {
  const filed = fields.creation_time ?? isoTime(START + id * 12 * HOUR);
  const creator = fields.creator ?? 'quinn@example.org';
  return {
    id,
    summary: `Fault ${id}`,
    product: 'Quill',
    component: 'General',
    status: 'NEW',
    resolution: '',
    assigned_to: NOBODY,
    priority: 'P3',
    severity: 'normal',
    creator,
    creation_time: filed,
    last_change_time: filed,
    comments: [{ creator, creation_time: filed, text: description }, ...comments],
    ...fields,
  };
}

/** A tracker in which each developer fixes the bugs that use their own words. The last `open` are untriaged. */
export function plantedTracker({ fixed = 240, open = 12, areas = AREAS, filler = FILLER, joiner = ' ' } = {}) {
  const random = seededRandom(3);
  const some = (words, count) => Array.from({ length: count }, () => words[Math.floor(random() * words.length)]);
  const logins = Object.keys(areas);
  return Array.from({ length: fixed + open }, (_, n) => {
    const owner = n < fixed ? some(logins, 1)[0] : logins[(n - fixed) % logins.length];
    const bug = restBug(n + 1, {
      summary: [...some(filler, 1), ...some(areas[owner], 2), ...some(filler, 1)].join(joiner),
      description: [...some(filler, 4), ...some(areas[owner], 1), ...some(filler, 4)].join(joiner),
    });
    if (n >= fixed) return { ...bug, owner };
    const resolved = isoTime(Date.parse(bug.creation_time) + DAY);
    const comments = [...bug.comments, { creator: owner, creation_time: resolved, text: 'Done.' }];
    return {
      ...bug,
      owner,
      comments,
      status: 'RESOLVED',
      resolution: 'FIXED',
      assigned_to: owner,
      cf_last_resolved: resolved,
      last_change_time: resolved,
    };
  });
}

export const jsonLines = (values) => values.map((value) => `${JSON.stringify(value)}\n`).join('');

/** The bug as the tracker has it some days later. */
export function later(bug, changes, days = 30) {
  return { ...bug, ...changes, last_change_time: isoTime(Date.parse(bug.last_change_time) + days * DAY) };
}
