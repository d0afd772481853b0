import { z } from 'zod';
import type { Decision } from '../../../shared/decisions';
import { carriesText } from '../../../shared/records';
import { expected } from '../answers';
import { type ProjectFacts, TrackerRefusal } from '../tracker';
import type { JiraClient } from './client';
import { fetchIssue, issuePath } from './fetching';
import { isDuplicateLink, productOf } from './terms';
import { asDocument, asWikiText, textIn } from './text';
import { type Step, Workflow } from './workflow';

const namedList = z.array(z.object({ name: z.string() })).catch([]);
const commentsSchema = z.object({ comments: z.array(z.object({ body: z.unknown() })), total: z.number() });
const linkTypesSchema = z.object({ issueLinkTypes: z.array(z.object({ id: z.string(), name: z.string() })) });
const editableSchema = z.object({ fields: z.record(z.string(), z.unknown()) });

/** Turns one decision on one issue into Jira's edits, transitions and links. */
export class IssueUpdate {
  private readonly path: string;

  constructor(
    private readonly client: JiraClient,
    private readonly facts: ProjectFacts,
    private readonly id: string,
    private readonly pageUrl: string,
  ) {
    this.path = issuePath(id);
  }

  async apply(decision: Decision, comment: string | null): Promise<unknown> {
    const { client, path } = this;
    const workflow = (): Promise<Workflow> => Workflow.of(client, this.id, this.facts);
    switch (decision.kind) {
      case 'assign':
        return this.assign(this.accountOf(decision.login));
      case 'unassign':
        return this.assign('-1');
      case 'cc':
        return client.request(`${path}/watchers`, { method: 'POST', body: this.accountOf(decision.login) });
      case 'uncc': {
        const query = { [client.isCloud ? 'accountId' : 'username']: this.accountOf(decision.login) };
        return client.request(`${path}/watchers`, { method: 'DELETE', query });
      }
      case 'ask':
        return this.post(comment ?? '', decision.login);
      case 'needinfo':
      case 'comment':
        return this.post(comment ?? decision.text);
      case 'close':
        return this.close((await workflow()).closingAs(decision.resolution), comment);
      case 'duplicate': {
        const step = (await workflow()).closingAsDuplicate();
        await this.linkTo(decision.of);
        return this.close(step, comment);
      }
      case 'reopen':
        return this.take((await workflow()).stepInto('new', 'indeterminate'));
      case 'accept':
        return this.take((await workflow()).stepInto('indeterminate'));
      case 'move':
        if (decision.product && decision.product !== productOf(this.id))
          throw new TrackerRefusal(`Jira moves an issue to another project only on its page: ${this.pageUrl}`);
        return this.replaceFirst('components', decision.component);
      case 'milestone':
        return this.replaceFirst('fixVersions', decision.value);
      case 'priority':
        return this.edit('priority', [{ set: { name: decision.value } }]);
      case 'labels':
        return this.edit('labels', [
          ...decision.add.map((add) => ({ add })),
          ...decision.remove.map((remove) => ({ remove })),
        ]);
      default:
        throw new TrackerRefusal(`Jira has no counterpart for this decision (${decision.kind}).`);
    }
  }

  /** Cloud takes an account's id, and an export may have given only a name or an old login. */
  private accountOf(login: string): string {
    const logins = this.facts.loginsOf(login);
    const account = this.client.isCloud ? logins.find((each) => /^[\w:-]+$/.test(each) && /\d/.test(each)) : logins[0];
    if (account) return account;
    throw new TrackerRefusal(`The export gave no account id for ${this.facts.nameOf(login)}; sync first.`);
  }

  private assign(account: string): Promise<unknown> {
    const body = { [this.client.isCloud ? 'accountId' : 'name']: account };
    return this.client.request(`${this.path}/assignee`, { method: 'PUT', body });
  }

  private post(text: string, login?: string): Promise<unknown> {
    const mention = login ? { id: this.accountOf(login), name: this.facts.nameOf(login) } : undefined;
    const body = { body: this.client.isCloud ? asDocument(text, mention) : asWikiText(text, mention) };
    return this.client.request(`${this.path}/comment`, { method: 'POST', body });
  }

  private take(step: Step): Promise<unknown> {
    return this.client.request(`${this.path}/transitions`, { method: 'POST', body: step });
  }

  /** A transition with no screen drops its comment, so that goes first, unless an earlier try got that far. */
  private async close(step: Step, comment: string | null): Promise<unknown> {
    if (comment !== null && !carriesText(await this.lastComment(), comment)) await this.post(comment);
    return this.take(step);
  }

  private async lastComment(): Promise<string> {
    const from = (startAt: number): Promise<z.infer<typeof commentsSchema>> =>
      this.client.get(commentsSchema, `${this.path}/comment`, { startAt, maxResults: 1 });
    const first = await from(0);
    return textIn((first.total > 1 ? await from(first.total - 1) : first).comments.at(-1)?.body);
  }

  /** The inward issue is the duplicate. Jira takes the same link twice as one. */
  private async linkTo(original: string): Promise<void> {
    const { issueLinkTypes } = await this.client.get(linkTypesSchema, 'issueLinkType');
    const type = issueLinkTypes.find(({ name }) => isDuplicateLink(name));
    if (!type) throw new TrackerRefusal('This Jira has no type of link for duplicates.');
    const body = { type: { name: type.name }, inwardIssue: { key: this.id }, outwardIssue: { key: original } };
    await this.client.request('issueLink', { method: 'POST', body });
  }

  /** Whofix shows the first of several components or versions, and leaves the others alone. */
  private async replaceFirst(field: string, name: string): Promise<unknown> {
    const [first] = expected(namedList, (await fetchIssue(this.client, this.id, [field])).fields[field], 'Jira');
    const removal = first && first.name !== name ? [{ remove: { name: first.name } }] : [];
    return this.edit(field, [...removal, { add: { name } }]);
  }

  private async edit(field: string, operations: object[]): Promise<unknown> {
    const { fields } = await this.client.get(editableSchema, `${this.path}/editmeta`);
    if (!(field in fields))
      throw new TrackerRefusal(
        `This account may not edit the ${field} of this issue, or its screen has no such field.`,
      );
    return this.client.request(this.path, { method: 'PUT', body: { update: { [field]: operations } } });
  }
}
