import { z } from 'zod';
import type { Decision } from '../../../shared/decisions';
import { loginAsWritten } from '../../../shared/records';
import type { Place } from '../../../shared/team';
import { expected } from '../answers';
import { type Overwritten, type ProjectFacts, TrackerRefusal, unlessRefused } from '../tracker';
import type { BugzillaClient } from './client';
import { bugPath, fetchBug } from './fetching';
import { firstOfList } from './rest';

const OPENING_STATUSES = ['REOPENED', 'CONFIRMED', 'NEW', 'UNCONFIRMED'];
const ACCEPTED_STATUSES = ['IN_PROGRESS', 'ASSIGNED', 'ACCEPTED'];
const CLOSING_STATUSES = ['RESOLVED', 'CLOSED'];

const name = z.string();
const choices = z.array(z.object({ name, is_active: z.boolean().catch(true) })).catch([]);
const bugSchema = z.object({
  product: name,
  component: firstOfList,
  version: firstOfList,
  target_milestone: name.nullish(),
  status: name,
  assigned_to: name,
  creator: name,
  groups: z.array(z.unknown()),
  flags: z.array(z.object({ name, requestee: name.nullish() })).catch([]),
});
const productSchema = z.object({
  name,
  versions: choices,
  milestones: choices,
  default_milestone: name.optional(),
  components: z.array(z.object({ name, flag_types: z.object({ bug: choices }).catch({ bug: [] }) })).catch([]),
});
const statusSchema = z.object({
  name: name.nullable(),
  is_open: z.boolean().catch(true),
  can_change_to: z.array(z.object({ name })).optional(),
});
const statusesSchema = z.object({ fields: z.array(z.object({ values: z.array(statusSchema) })) });
const changesSchema = z.record(name, z.object({ removed: z.coerce.string() }));
const replySchema = z.object({ bugs: z.array(z.object({ changes: changesSchema.catch({}) })).catch([]) });

type Changes = Record<string, unknown>;

const activeNames = (list: z.infer<typeof choices>): string[] =>
  list.flatMap((each) => (each.is_active ? each.name : []));

/** Turns one decision on one bug into one update. */
export class BugUpdate {
  constructor(
    private readonly client: BugzillaClient,
    private readonly facts: ProjectFacts,
    private readonly id: string,
    private readonly pageUrl: string,
  ) {}

  async apply(decision: Decision, comment: string | null): Promise<Overwritten> {
    const changes = await this.changesFor(decision);
    if (comment !== null) changes.comment = { body: comment, is_markdown: false };
    const { flags, ...plain } = changes;
    // People can block needinfo requests, and the question is then a comment alone.
    const flagged = flags && (await unlessRefused(this.client.put(bugPath(this.id), changes)));
    const { bugs } = expected(replySchema, flagged ?? (await this.client.put(bugPath(this.id), plain)), 'Bugzilla');
    return Object.fromEntries(Object.entries(bugs[0]?.changes ?? {}).map(([field, { removed }]) => [field, removed]));
  }

  private async changesFor(decision: Decision): Promise<Changes> {
    switch (decision.kind) {
      case 'assign':
        return { assigned_to: this.wholeLogin(decision.login) };
      case 'unassign':
        return { reset_assigned_to: true };
      case 'cc':
      case 'ask':
        return { cc: { add: [this.wholeLogin(decision.login)] } };
      case 'uncc':
        return { cc: { remove: [this.wholeLogin(decision.login)] } };
      case 'needinfo':
        return this.needinfoFlag();
      case 'duplicate':
        return { dupe_of: Number(decision.of) };
      case 'close':
        return { status: await this.nextStatus(CLOSING_STATUSES, false), resolution: decision.resolution };
      case 'reopen':
        return { status: await this.nextStatus(OPENING_STATUSES, true) };
      case 'accept':
        return { status: await this.nextStatus(ACCEPTED_STATUSES) };
      case 'move':
        return this.move(decision);
      case 'labels':
        return { keywords: { add: decision.add, remove: decision.remove } };
      case 'priority':
      case 'severity':
        return { [decision.kind]: decision.value };
      case 'milestone':
        return { target_milestone: decision.value };
      default:
        return {};
    }
  }

  /** A logged-out export cuts logins short, and Bugzilla would complete one to whoever matches. */
  private wholeLogin(login: string): string {
    const whole = this.facts.loginsOf(login).find((each) => each.includes('@'));
    if (whole) return whole;
    throw new TrackerRefusal(
      `The export cut the login ${loginAsWritten(login)} short; sync with a key, or merge it with the whole login under Team.`,
    );
  }

  private async bug(): Promise<z.infer<typeof bugSchema>> {
    return expected(
      bugSchema,
      await fetchBug(this.client, this.id, ['id', ...Object.keys(bugSchema.shape)]),
      'Bugzilla',
    );
  }

  private async product(names: string): Promise<z.infer<typeof productSchema>> {
    const { products } = await this.client.get(z.object({ products: z.array(productSchema) }), 'product', { names });
    const product = products.find((each) => each.name.toLowerCase() === names.toLowerCase());
    if (!product) throw new TrackerRefusal(`This account sees no product ${names}.`);
    return product;
  }

  /** A status that the workflow allows next: one of the `usual`, or else any whose openness is `isOpen`. */
  private async nextStatus(usual: string[], isOpen?: boolean): Promise<string> {
    const { status } = await this.bug();
    const statuses = (await this.client.get(statusesSchema, 'field/bug/bug_status')).fields[0]?.values ?? [];
    const allowed = statuses.find((each) => each.name === status)?.can_change_to ?? statuses;
    const reachable = statuses.filter((each) => each.name === status || allowed.some((to) => to.name === each.name));
    const next =
      usual.find((wanted) => reachable.some((each) => each.name === wanted && each.is_open === (isOpen ?? true))) ??
      reachable.find((each) => each.name && each.is_open === isOpen)?.name;
    if (!next) throw new TrackerRefusal(`The tracker's workflow has no such step from ${status}.`);
    return next;
  }

  private async needinfoFlag(): Promise<Changes> {
    const { product, component, creator, flags } = await this.bug();
    const types = (await this.product(product)).components.find((each) => each.name === component)?.flag_types.bug;
    const isAsked = flags.some((flag) => flag.name === 'needinfo' && flag.requestee === creator);
    if (isAsked || !activeNames(types ?? []).includes('needinfo')) return {};
    return { flags: [{ name: 'needinfo', status: '?', requestee: creator, new: true }] };
  }

  private async move({ product, component }: Place): Promise<Changes> {
    const bug = await this.bug();
    // A placeholder belongs to the old component, and Bugzilla would leave the bug with it.
    const changes = { component, ...(this.facts.isPlaceholder(bug.assigned_to) && { reset_assigned_to: true }) };
    if (!product || product === bug.product) return changes;
    // The REST interface drops the groups that the new product lacks, without a word.
    if (bug.groups.length > 0)
      throw new TrackerRefusal(
        `Moving a restricted bug to another product can make it public; move it in Bugzilla, which asks about its groups: ${this.pageUrl}`,
      );
    const target = await this.product(product);
    const versions = activeNames(target.versions);
    const keepsMilestone = activeNames(target.milestones).includes(bug.target_milestone ?? '');
    return {
      ...changes,
      product,
      version: [bug.version, 'unspecified'].find((each) => versions.includes(each ?? '')) ?? versions.at(-1),
      target_milestone: keepsMilestone ? bug.target_milestone : target.default_milestone,
    };
  }
}
