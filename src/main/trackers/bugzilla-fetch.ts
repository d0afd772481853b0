import { z } from 'zod';
import { UserError } from '../../shared/errors';
import { isoTime } from '../../shared/time';
import { BUG_FIELDS } from './bugzilla/rest';
import type { BugzillaClient } from './bugzilla-client';

const PAGE = 200;

const listSchema = z.object({ bugs: z.array(z.looseObject({ id: z.number() })) });
const commentsSchema = z.object({ bugs: z.record(z.string(), z.object({ comments: z.array(z.unknown()) })) });

export type RestBug = z.infer<typeof listSchema>['bugs'][number];

function expect<Shape>(schema: z.ZodType<Shape>, reply: unknown): Shape {
  const parsed = schema.safeParse(reply);
  if (!parsed.success) throw new UserError('The server answered, but not as Bugzilla does.');
  return parsed.data;
}

/**
 * The next bugs by id. A server may cap a page without saying so, and so only an empty page means the end.
 * One that repeats bugs already seen has nothing more either.
 */
export async function fetchPage(
  client: BugzillaClient,
  products: string[],
  since: number | null,
  afterId: number,
): Promise<RestBug[]> {
  const reply = await client.get('bug', {
    product: products,
    last_change_time: isoTime(since) ?? [],
    include_fields: BUG_FIELDS.join(','),
    order: 'bug_id',
    f1: 'bug_id',
    o1: 'greaterthan',
    v1: afterId,
    limit: PAGE,
  });
  return expect(listSchema, reply).bugs.filter(({ id }) => id > afterId);
}

export async function fetchBug(client: BugzillaClient, id: string): Promise<RestBug> {
  const [bug] = expect(
    listSchema,
    await client.get(`bug/${encodeURIComponent(id)}`, { include_fields: [...BUG_FIELDS, 'cc'].join(',') }),
  ).bugs;
  if (!bug) throw new UserError(`The server has no bug ${id}.`);
  return bug;
}

/** The bugs with their comments and history inline. */
export async function withDetails(client: BugzillaClient, bugs: RestBug[]): Promise<RestBug[]> {
  const [first, ...ids] = bugs.map(({ id }) => id);
  const comments = expect(commentsSchema, await client.get(`bug/${first}/comment`, { ids })).bugs;
  const histories = new Map(
    expect(listSchema, await client.get(`bug/${first}/history`, { ids })).bugs.map(({ id, history }) => [id, history]),
  );
  return bugs.map((bug) => ({ ...bug, comments: comments[bug.id]?.comments, history: histories.get(bug.id) }));
}
