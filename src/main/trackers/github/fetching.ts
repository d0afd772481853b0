import { z } from 'zod';
import { isoTime } from '../../../shared/time';
import type { Sink } from '../reader';
import { BugGone, type Fetched, type Page, type Scope, unlessRefused } from '../tracker';
import { type GitHubClient, GitHubRefusal, TooHeavy } from './client';
import { readIssue } from './issue';
import { OPEN_ISSUES, type Queries } from './queries';

const PAGE = 50;
const GONE = new Map<number, BugGone['reason']>([
  [301, 'transferred'],
  [404, 'hidden or deleted'],
  [410, 'deleted'],
]);
const HIDDEN_PULLS =
  'The token may not read some pull requests, so their authors get no credit; give it read access to pull requests.';

const pageInfo = z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() });
const issueSchema = z.looseObject({
  number: z.number(),
  timelineItems: z.object({ pageInfo, nodes: z.array(z.unknown()) }),
});
const oneSchema = z.object({ repository: z.object({ issue: issueSchema.nullable() }) });
const pageSchema = z.object({ repository: z.object({ issues: z.object({ pageInfo, nodes: z.array(issueSchema) }) }) });
const timeSchema = z.object({ number: z.number(), updatedAt: z.string() });
const timesSchema = z.object({ repository: z.object({ issues: z.object({ pageInfo, nodes: z.array(timeSchema) }) }) });

type Issue = z.infer<typeof issueSchema>;

/** The cursor of the next page, if there is one and it is new. */
const nextAfter = (after: string | null, { hasNextPage, endCursor }: z.infer<typeof pageInfo>): string | null =>
  hasNextPage && endCursor !== after ? endCursor : null;

export class IssueFetcher {
  constructor(
    private readonly client: GitHubClient,
    private readonly queries: Queries,
  ) {}

  /** By filing time, which no edit changes, so that a pass neither skips nor repeats an issue. */
  async *pages({ since }: Scope, position: string | null): AsyncIterable<Page> {
    for (let after = position, size = PAGE; ; ) {
      const variables = { size, after, since: isoTime(since) ?? undefined };
      const reply = await this.client.query(pageSchema, this.queries.issues, variables, size > 1).catch((error) => {
        if (error instanceof TooHeavy && size > 1) return null;
        throw error;
      });
      size = reply ? Math.min(PAGE, Math.ceil(size * 1.25)) : Math.floor(size / 2);
      if (!reply) continue;
      const { nodes, pageInfo: info } = reply.repository.issues;
      // An issue that was deleted a moment ago must not stop the pass.
      for (const issue of nodes) await unlessRefused(this.completeTimeline(issue));
      if (info.endCursor)
        yield { bugs: nodes.length, position: info.endCursor, feed: (sink) => this.feed(nodes, sink) };
      after = nextAfter(after, info);
      if (!after) return;
    }
  }

  async lastChanges(): Promise<Map<string, number>> {
    const times = new Map<string, number>();
    let after: string | null = null;
    do {
      const reply: z.infer<typeof timesSchema> = await this.client.query(timesSchema, OPEN_ISSUES, { after });
      for (const { number, updatedAt } of reply.repository.issues.nodes)
        times.set(String(number), Date.parse(updatedAt));
      after = nextAfter(after, reply.repository.issues.pageInfo);
    } while (after);
    return times;
  }

  async read(id: string): Promise<Fetched> {
    const issue = await this.fetch(Number(id), null);
    await this.completeTimeline(issue);
    return { id, feed: (sink) => this.feed([issue], sink) };
  }

  private feed(issues: Issue[], sink: Sink): void {
    if (this.client.sawHoles) sink.warn(HIDDEN_PULLS);
    for (const issue of issues) readIssue(issue, sink);
  }

  private async completeTimeline({ number, timelineItems: timeline }: Issue): Promise<void> {
    for (let after = nextAfter(null, timeline.pageInfo); after; ) {
      const more = (await this.fetch(number, after)).timelineItems;
      timeline.nodes.push(...more.nodes);
      after = nextAfter(after, more.pageInfo);
    }
  }

  private async fetch(number: number, events: string | null): Promise<Issue> {
    try {
      const { issue } = (await this.client.query(oneSchema, this.queries.issue, { number, events })).repository;
      if (issue) return issue;
    } catch (error) {
      if (!(error instanceof GitHubRefusal && error.isMissing)) throw error;
    }
    // Only REST tells why an issue is missing.
    const { status } = await this.client.rest(`issues/${number}`, { accepts: [...GONE.keys()] });
    throw new BugGone(String(number), GONE.get(status) ?? 'hidden or deleted');
  }
}
