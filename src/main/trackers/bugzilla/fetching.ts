import { z } from 'zod';
import { chunks } from '../../../shared/collections';
import { isoTime } from '../../../shared/time';
import type { Query } from '../http';
import { BugGone, type Fetched, type Page, type Scope, unlessRefused } from '../tracker';
import { type BugzillaClient, BugzillaRefusal, CODES } from './client';
import { BUG_FIELDS, readBugzillaRest } from './rest';

const PAGE = 200;

const bugSchema = z.looseObject({ id: z.number() });
const listSchema = z.object({ bugs: z.array(bugSchema) });
const timesSchema = z.object({ bugs: z.array(bugSchema.extend({ last_change_time: z.string() })) });
const commentsSchema = z.object({ bugs: z.record(z.string(), z.object({ comments: z.array(z.unknown()) })) });
const attachmentsSchema = z.object({ bugs: z.record(z.string(), z.array(z.unknown())).catch({}) });
const usersSchema = z.object({
  users: z.array(z.object({ name: z.string(), can_login: z.boolean().optional() })).catch([]),
});
const productsSchema = z.object({ products: z.array(z.object({ name: z.string() })) });

type RestBug = z.infer<typeof bugSchema>;

export const bugPath = (id: string): string => `bug/${encodeURIComponent(id)}`;

/** By login, whether each of the bugs' assignees can still log in, which only someone logged in is told. */
async function canLogIn(client: BugzillaClient, bugs: RestBug[]): Promise<Map<string, boolean | undefined>> {
  const names = client.isLoggedIn ? [...new Set(bugs.map(({ assigned_to: login }) => String(login)))] : [];
  const reply =
    names.length > 0
      ? await unlessRefused(client.get(usersSchema, 'user', { names, include_fields: 'name,can_login' }))
      : null;
  return new Map(reply?.users.map(({ name, can_login }) => [name, can_login]));
}

/** The bugs with their comments and history inline. */
async function withThreads(client: BugzillaClient, bugs: RestBug[]): Promise<RestBug[]> {
  const [first, ...ids] = bugs.map(({ id }) => id);
  const comments = (await client.get(commentsSchema, `bug/${first}/comment`, { ids })).bugs;
  const histories = (await client.get(listSchema, `bug/${first}/history`, { ids })).bugs;
  const historyOf = new Map(histories.map(({ id, history }) => [id, history]));
  return bugs.map((bug) => ({ ...bug, comments: comments[bug.id]?.comments, history: historyOf.get(bug.id) }));
}

/** With their attachments' names and their assignees' standing too, which checking a write does not need. */
async function withDetails(client: BugzillaClient, bugs: RestBug[]): Promise<RestBug[]> {
  const [first, ...ids] = bugs.map(({ id }) => id);
  const files = await unlessRefused(
    client.get(attachmentsSchema, `bug/${first}/attachment`, { ids, exclude_fields: 'data' }),
  );
  const isActive = await canLogIn(client, bugs);
  return (await withThreads(client, bugs)).map((bug) => ({
    ...bug,
    assigned_to_detail: { ...Object(bug.assigned_to_detail), can_login: isActive.get(String(bug.assigned_to)) },
    attachments: files?.bugs[bug.id],
  }));
}

/**
 * Pages down by id. A server may cap a page without saying so, and so only an empty page means the end.
 * One that repeats bugs already seen has nothing more either.
 */
export async function* pages(client: BugzillaClient, scope: Scope, position: string | null): AsyncIterable<Page> {
  for (let below = Number(position ?? 2 ** 31 - 1); ; ) {
    const query: Query = {
      product: scope.products,
      last_change_time: isoTime(scope.since) ?? [],
      include_fields: BUG_FIELDS.join(','),
      order: 'bug_id DESC',
      f1: 'bug_id',
      o1: 'lessthan',
      v1: below,
      limit: PAGE,
    };
    const listed = (await client.get(listSchema, 'bug', query)).bugs.filter(({ id }) => id < below);
    if (listed.length === 0) return;
    const bugs = await withDetails(client, listed);
    below = Math.min(...bugs.map(({ id }) => id));
    yield {
      bugs: bugs.length,
      position: String(below),
      feed(sink) {
        for (const bug of bugs) readBugzillaRest(bug, undefined, sink);
      },
    };
  }
}

/** Asks by id and not by product, which finds the bugs that were moved out of a synced one. */
export async function lastChanges(client: BugzillaClient, ids: string[]): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  for (let asked of chunks(ids, PAGE)) {
    for (let before = -1; asked.length > 0 && times.size > before; asked = asked.filter((id) => !times.has(id))) {
      before = times.size;
      const query = { id: asked.join(','), include_fields: 'id,last_change_time', limit: PAGE };
      for (const bug of (await client.get(timesSchema, 'bug', query)).bugs)
        times.set(String(bug.id), Date.parse(bug.last_change_time));
    }
  }
  return times;
}

export async function fetchBug(client: BugzillaClient, id: string, fields: string[]): Promise<RestBug> {
  try {
    const [bug] = (await client.get(listSchema, bugPath(id), { include_fields: fields.join(',') })).bugs;
    if (bug) return bug;
  } catch (error) {
    if (!(error instanceof BugzillaRefusal)) throw error;
    if (error.code === CODES.noSuchBug) throw new BugGone(id, 'deleted');
    if (error.code !== CODES.restrictedBug) throw error;
  }
  throw new BugGone(id, 'hidden or deleted');
}

export async function read(client: BugzillaClient, id: string): Promise<Fetched> {
  const [bug] = await withThreads(client, [await fetchBug(client, id, BUG_FIELDS)]);
  return { id: String(bug.id), feed: (sink) => readBugzillaRest(bug, undefined, sink) };
}

export async function products(client: BugzillaClient): Promise<string[]> {
  const reply = await client.get(productsSchema, 'product', { type: 'accessible', include_fields: 'name' });
  return reply.products.map(({ name }) => name);
}
