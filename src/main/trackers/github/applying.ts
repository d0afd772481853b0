import { z } from 'zod';
import type { Decision } from '../../../shared/decisions';
import { NO_COMPONENTS, splitTitle, TITLE_PREFIX } from '../../../shared/meaning';
import { carriesText } from '../../../shared/records';
import { expected } from '../answers';
import type { Request } from '../http';
import { escapeAroundLinks, JOINER } from '../plain-text';
import { type ProjectFacts, TrackerRefusal } from '../tracker';
import type { GitHubClient } from './client';
import { LAST_COMMENT, MILESTONES } from './queries';

const issueSchema = z.object({
  id: z.number(),
  title: z.string(),
  assignees: z.array(z.object({ login: z.string() })),
  labels: z.array(z.object({ name: z.string() })),
});
const milestonesSchema = z.object({
  repository: z.object({
    milestones: z.object({ nodes: z.array(z.object({ number: z.number(), title: z.string() })) }),
  }),
});
const commentsSchema = z.object({
  repository: z.object({ issue: z.object({ comments: z.object({ nodes: z.array(z.object({ body: z.string() })) }) }) }),
});

export interface Abilities {
  canTriage: boolean;
  knowsDuplicates: boolean;
}

const isSame = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** Markdown that shows as the text, mentions nobody, refers to no issue, and is no command to a bot. */
export function asMarkdown(text: string): string {
  const escapePart = (part: string): string =>
    part.replace(/[\\`*_[\]<>|~&$]/g, '\\$&').replace(/[@#]|GH-/gi, `$&${JOINER}`);
  return escapeAroundLinks(text, escapePart).replace(/^(?=[ \t]*([-+=/#]|\d+[.)]))/gm, JOINER);
}

/** Turns one decision on one issue into GitHub's assignees, labels and close reasons. */
export class IssueUpdate {
  constructor(
    private readonly client: GitHubClient,
    private readonly facts: ProjectFacts,
    private readonly abilities: Abilities,
    private readonly id: string,
  ) {}

  async apply(decision: Decision, comment: string | null): Promise<unknown> {
    if (decision.kind === 'ask') return this.post(comment ?? '', this.facts.loginsOf(decision.login)[0]);
    if (decision.kind === 'needinfo' || decision.kind === 'comment') return this.post(comment ?? decision.text);
    // GitHub would answer that all went well, and change nothing.
    if (!this.abilities.canTriage)
      throw new TrackerRefusal(
        'This account may only comment in this repository; it needs the triage role or a higher one.',
      );
    switch (decision.kind) {
      case 'assign':
        return this.assign(this.facts.loginsOf(decision.login)[0]);
      case 'unassign':
        return this.write('DELETE', '/assignees', {
          assignees: (await this.issue()).assignees.map(({ login }) => login),
        });
      case 'close': {
        const isFix = this.facts.readingOf('resolution', decision.resolution) === 'fixed';
        return this.close({ state_reason: isFix ? 'completed' : 'not_planned' }, comment);
      }
      case 'duplicate':
        if (!this.abilities.knowsDuplicates)
          throw new TrackerRefusal('This server is too old to close an issue as a duplicate.');
        return this.close(
          { state_reason: 'duplicate', duplicate_issue_id: (await this.issue(decision.of)).id },
          comment,
        );
      case 'reopen':
        return this.write('PATCH', '', { state: 'open' });
      case 'labels':
        return this.relabel(decision.add, decision.remove);
      case 'move':
        return this.move(decision.component);
      case 'milestone':
        return this.write('PATCH', '', { milestone: await this.milestoneNumber(decision.value) });
      default:
        throw new TrackerRefusal(`GitHub has no counterpart for this decision (${decision.kind}); use a label.`);
    }
  }

  private async issue(id: string = this.id): Promise<z.infer<typeof issueSchema>> {
    const { status, json } = await this.client.rest(`issues/${encodeURIComponent(id)}`, { accepts: [301] });
    if (status === 301) throw new TrackerRefusal(`Issue ${id} has been transferred to another repository.`);
    return expected(issueSchema, json, 'GitHub');
  }

  private async write(method: Request['method'], part: string, body?: object, accepts?: number[]): Promise<unknown> {
    return (await this.client.rest(`issues/${encodeURIComponent(this.id)}${part}`, { method, body, accepts })).json;
  }

  private async exists(path: string): Promise<boolean> {
    return (await this.client.rest(path, { accepts: [404] })).status !== 404;
  }

  private post(text: string, mention?: string): Promise<unknown> {
    return this.write('POST', '/comments', { body: asMarkdown(text) + (mention ? `\n\ncc @${mention}` : '') });
  }

  /** Replaces the holder in one write, and keeps those who share the issue. With no holder it only adds, which undoes nothing. */
  private async assign(login: string): Promise<void> {
    if (!(await this.exists(`assignees/${encodeURIComponent(login)}`)))
      throw new TrackerRefusal(`${login} cannot be assigned issues in this repository.`);
    const [holder, ...others] = (await this.issue()).assignees.map((each) => each.login);
    const body = { assignees: [...new Set([login, ...others])] };
    const reply = await (holder ? this.write('PATCH', '', body) : this.write('POST', '/assignees', body));
    if (!expected(issueSchema, reply, 'GitHub').assignees.some((each) => isSame(each.login, login)))
      throw new TrackerRefusal('GitHub ignored the assignee, as it does if the token may not write to issues.');
  }

  /** The comment is a write of its own, and goes first unless an earlier try got that far. */
  private async close(reason: object, comment: string | null): Promise<unknown> {
    if (comment !== null) {
      const { repository } = await this.client.query(commentsSchema, LAST_COMMENT, { number: Number(this.id) });
      if (!carriesText(repository.issue.comments.nodes[0]?.body ?? '', comment)) await this.post(comment);
    }
    return this.write('PATCH', '', { state: 'closed', ...reason });
  }

  private async relabel(add: string[], remove: string[]): Promise<void> {
    // GitHub would create a label that it does not know.
    for (const label of add)
      if (!(await this.exists(`labels/${encodeURIComponent(label)}`)))
        throw new TrackerRefusal(`The repository has no label ${label}.`);
    if (add.length > 0) await this.write('POST', '/labels', { labels: add });
    for (const label of remove) await this.write('DELETE', `/labels/${encodeURIComponent(label)}`, undefined, [404]);
  }

  private async move(component: string): Promise<unknown> {
    const source = this.facts.componentSource;
    if (source === NO_COMPONENTS) throw new TrackerRefusal('This project takes no components from labels or titles.');
    const { title, labels } = await this.issue();
    if (source === TITLE_PREFIX) {
      const [before, present, after] = splitTitle(title);
      return this.write('PATCH', '', { title: `${before}${component}${present ? '' : ': '}${after}` });
    }
    const wanted = source + component;
    return this.relabel(
      [wanted],
      labels.flatMap(({ name }) => (name.startsWith(source) && name !== wanted ? name : [])),
    );
  }

  private async milestoneNumber(title: string): Promise<number> {
    const { nodes } = (await this.client.query(milestonesSchema, MILESTONES, { title })).repository.milestones;
    const milestone = nodes.find((each) => isSame(each.title, title));
    if (!milestone) throw new TrackerRefusal(`The repository has no milestone ${title}.`);
    return milestone.number;
  }
}
