import { vi } from 'vitest';
import { DAY, isoTime } from '../../src/shared/time';
import { ADA, BO, NOBODY } from './planted';

export const SAM = 'sam@example.org';
export const LEAD = 'lead@example.org';
const STATUSES = { NEW: true, ASSIGNED: true, REOPENED: true, RESOLVED: false };
const CSV_COLUMNS = {
  id: 'Bug ID',
  summary: 'Summary',
  product: 'Product',
  component: 'Component',
  assigned_to: 'Assignee',
  status: 'Status',
  resolution: 'Resolution',
  priority: 'Priority',
  severity: 'Severity',
};

function csvOf(bugs, timeOf) {
  const rows = bugs.map((bug) => [
    ...Object.keys(CSV_COLUMNS).map((name) => bug[name]),
    ...(timeOf ? [timeOf(bug.last_change_time)] : []),
  ]);
  return [[...Object.values(CSV_COLUMNS), ...(timeOf ? ['Changed'] : [])], ...rows]
    .map((row) => `${row.join(',')}\n`)
    .join('');
}

/** Ways to export the same bugs, from the richest down. The last two cannot order two changes. */
export const EXPORTS = {
  history: (bugs) => JSON.stringify({ bugs }),
  comments: (bugs) => JSON.stringify({ bugs: bugs.map(({ history: _, ...bug }) => bug) }),
  csv: (bugs) => csvOf(bugs, (time) => time),
  days: (bugs) => csvOf(bugs, (time) => time.slice(0, 10)),
  undated: (bugs) => csvOf(bugs),
};

/**
 * An invented Bugzilla that lives on between imports: people edit it, it exports, and it answers a host's `fetch`.
 * Every edit moves the faked clock on. The first `fixed` bugs were fixed by Ada and Bo, and the rest have no owner.
 */
export class LivingBugzilla {
  bugs = new Map();
  /** Each write that reached it. */
  writes = [];
  access = { url: 'https://bugs.example.org/', apiKey: 'pretend' };
  /** Called before a write is made. It may answer 'ignore', 'lose before' or 'lose after'. */
  onWrite = () => undefined;
  onRead = () => {};

  constructor({ fixed = 8, open = 6 } = {}) {
    for (let id = 1; id <= fixed + open; id++) {
      this.file(id);
      if (id <= fixed)
        this.edit(id, [ADA, BO][id % 2], { assigned_to: [ADA, BO][id % 2], status: 'RESOLVED', resolution: 'FIXED' });
    }
  }

  /** Never a round minute, which would read as a time cut short. */
  wait(days = 0) {
    const time = Date.now() + days * DAY + 61_000;
    vi.setSystemTime(time % 60_000 === 0 ? time + 1000 : time);
    return isoTime(Date.now());
  }

  file(id, text = 'It happens every time.') {
    const when = this.wait();
    this.bugs.set(id, {
      id,
      summary: `${['Printer jams on page', 'Calendar skips day'][id % 2]} ${id}`,
      ...{ product: 'Quill', component: 'General', status: 'NEW', resolution: '', dupe_of: null, assigned_to: NOBODY },
      ...{ priority: 'P3', severity: 'normal', version: 'unspecified', target_milestone: '---', creator: SAM },
      ...{ cc: [], groups: [], keywords: [], flags: [], history: [], creation_time: when, last_change_time: when },
      comments: [{ count: 0, creator: SAM, creation_time: when, text }],
    });
  }

  edit(id, who, { comment, ...fields } = {}) {
    const [bug, when] = [this.bugs.get(Number(id)), this.wait()];
    const lacking = (one, other) =>
      Array.isArray(one) ? one.filter((each) => !other.includes(each)).join(', ') : String(one ?? '');
    const changes = Object.entries(fields)
      .map(([name, value]) => ({
        field_name: name,
        removed: lacking(bug[name], value),
        added: lacking(value, bug[name]),
      }))
      .filter(({ removed, added }) => removed !== added);
    Object.assign(bug, fields, { last_change_time: when });
    if (changes.length > 0) bug.history.push({ who, when, changes });
    if (comment) bug.comments.push({ count: bug.comments.length, creator: who, creation_time: when, text: comment });
    return Object.fromEntries(changes.map(({ field_name, ...change }) => [field_name, change]));
  }

  close = (id, who, resolution = 'FIXED') => this.edit(id, who, { status: 'RESOLVED', resolution });
  reopen = (id, who = SAM) => this.edit(id, who, { status: 'REOPENED', resolution: '', dupe_of: null });
  export = (form = 'history') => EXPORTS[form]([...this.bugs.values()]);

  update(bug, { comment, cc, keywords, reset_assigned_to, ...fields }) {
    const edited = (list, { add = [], remove = [] } = {}) =>
      [...new Set([...list, ...add])].filter((each) => !remove.includes(each));
    return this.edit(bug.id, LEAD, {
      ...fields,
      ...(fields.dupe_of && { status: 'RESOLVED', resolution: 'DUPLICATE' }),
      ...(STATUSES[fields.status] && { resolution: '', dupe_of: null }),
      ...(reset_assigned_to && { assigned_to: NOBODY }),
      cc: edited(bug.cc, cc),
      keywords: edited(bug.keywords, keywords),
      comment: comment?.body,
    });
  }

  fetch = async (address, { method, body }) => {
    const [kind, id, part] = new URL(address).pathname.replace('/rest/', '').split('/');
    const bug = this.bugs.get(Number(id));
    if (method === 'PUT') {
      const fault = await this.onWrite(bug, JSON.parse(body));
      if (fault === 'lose before') throw new TypeError('fetch failed');
      if (fault !== 'ignore') this.writes.push({ id: bug.id, ...JSON.parse(body) });
      const changes = fault === 'ignore' ? {} : this.update(bug, JSON.parse(body));
      if (fault === 'lose after') throw new TypeError('fetch failed');
      return Response.json({ bugs: [{ id: bug.id, changes }] });
    }
    if (bug) this.onRead(bug.id);
    const answers = {
      version: { version: '5.0.6' },
      user: { users: [{ id: 1, name: LEAD }] },
      product: { products: [{ name: 'Quill', components: [] }] },
      field: { fields: [{ values: Object.entries(STATUSES).map(([name, is_open]) => ({ name, is_open })) }] },
      bug: bug && { bugs: part === 'comment' ? { [id]: { comments: bug.comments } } : [bug] },
    };
    return Response.json(answers[kind] ?? { error: true, code: 32614, message: 'No such resource.' });
  };
}
