import type { ValidInput } from '../../../shared/api';
import { groupBy } from '../../../shared/collections';
import type { Delivery, OutboxItem } from '../../../shared/decisions';
import { type Decision, type DecisionView, describeDecision } from '../../../shared/decisions';
import { messageOf, UserError } from '../../../shared/errors';
import { loginAsWritten } from '../../../shared/records';
import type { Task } from '../../../shared/task';
import { areSameBug } from '../../history/merge';
import { judge } from '../../history/standing';
import { findDelivery, saveDelivery } from '../../store/deliveries';
import { write } from '../../store/settings';
import { BugzillaClient, TrackerRefusal } from '../../trackers/bugzilla-client';
import { fetchBug, type RestBug, withDetails } from '../../trackers/bugzilla-fetch';
import { parseRestBug } from '../../trackers/bugzilla-rest';
import { Intake } from '../mirroring/intake';
import { takeFetched } from '../mirroring/syncing';
import type { Project } from '../project';
import { decisionsOn, refreshStandings } from './standings';

function commentFor(decision: Decision, nameOf: (login: string) => string): string | null {
  if (decision.kind === 'ask') return `${nameOf(decision.login)}, could you take a look at this?`;
  return 'text' in decision ? decision.text || null : null;
}

function itemOf(project: Project, { origin, bug, decision, conflict }: DecisionView): OutboxItem {
  const { nameOf } = project.directory();
  return {
    origin,
    bug,
    summary: project.bug(bug).summary ?? '',
    action: describeDecision(decision, nameOf),
    comment: commentFor(decision, nameOf),
    delivery: conflict ? { state: 'conflict', detail: conflict } : (findDelivery(project.db, origin) ?? null),
  };
}

/** The decisions that the tracker does not show yet. */
export function outbox(project: Project): OutboxItem[] {
  return decisionsOn(project)
    .filter(({ standing }) => standing === 'pending' || standing === 'conflict')
    .map((view) => itemOf(project, view));
}

/** A logged-out export cuts logins short, and Bugzilla would complete one to whoever matches. */
function wholeLogin(project: Project, login: string): string {
  const whole = project.directory().wholeLogin(login);
  if (whole) return whole;
  throw new TrackerRefusal(
    `The export cut the login ${loginAsWritten(login)} short; sync with a key, or merge it with the whole login under Team.`,
  );
}

function changesFor(project: Project, decision: Decision): object {
  const body = commentFor(decision, project.directory().nameOf);
  const comment = body === null ? {} : { comment: { body } };
  switch (decision.kind) {
    case 'assign':
      return { assigned_to: wholeLogin(project, decision.login) };
    case 'cc':
    case 'ask':
      return { cc: { add: [wholeLogin(project, decision.login)] }, ...comment };
    case 'duplicate':
      return { dupe_of: Number(decision.of) };
    case 'close':
      return { status: 'RESOLVED', resolution: decision.resolution, ...comment };
    case 'move':
      return { product: decision.product, component: decision.component };
    case 'priority':
      return { priority: decision.value };
    case 'milestone':
      return { target_milestone: decision.value };
    default:
      return comment;
  }
}

/** Sends one decision, unless the bug as just read shows that it is done already or has been overtaken. */
async function deliver(
  project: Project,
  client: BugzillaClient,
  { origin, bug, decision, basis }: DecisionView,
  fetched: RestBug,
): Promise<Delivery> {
  const { personOf, nameOf } = project.directory();
  const record = parseRestBug(fetched);
  if (areSameBug(project.bug(bug), record) === false)
    throw new UserError(`Bug ${bug} at ${client.address} is not this project's bug ${bug}; check the address.`);
  // A login that the mirror knows only in its short form is the same holder when it comes back whole.
  const sameHolder = (login: string): string =>
    personOf(basis.assignee && login.startsWith(`${loginAsWritten(basis.assignee)}@`) ? basis.assignee : login);
  const { standing, conflict } = judge(decision, basis, record, { wasSent: false, personOf: sameHolder });
  if (conflict) return { state: 'conflict', detail: conflict };
  const comment = commentFor(decision, nameOf);
  const isPosted = record.comments.slice(basis.comments).some(({ text }) => text.trim() === comment);
  if (standing === 'settled' || isPosted) return { state: 'sent', detail: 'The tracker already had it.' };
  if (standing === 'returned') return { state: 'conflict', detail: 'They have written since; read the bug again.' };

  const changes = changesFor(project, decision);
  write(project.db, () =>
    saveDelivery(project.db, origin, { state: 'sending', detail: 'The answer was lost; send again to find out.' }),
  );
  const reply = await client.put(`bug/${encodeURIComponent(bug)}`, changes);
  // REST has no check for a change made between our reading and our writing, but its answer shows one.
  const removed = Object(reply.bugs)[0]?.changes?.assigned_to?.removed;
  if (decision.kind !== 'assign' || removed === undefined || removed === record.assignee)
    return { state: 'sent', detail: '' };
  await client.put(`bug/${encodeURIComponent(bug)}`, { assigned_to: removed });
  return { state: 'conflict', detail: `It went to ${removed} at the same moment, and was given back to them.` };
}

/** Sends the chosen decisions. Each ends as sent, in conflict or failed, and the mirror learns the result. */
export async function sendDecisions(
  project: Project,
  { origins, url, apiKey }: ValidInput<'startSending'>,
  task: Task,
): Promise<OutboxItem[]> {
  if (!apiKey) throw new UserError('Sending needs an API key; make one in Bugzilla under Preferences, API Keys.');
  const client = new BugzillaClient(url, apiKey, task.signal);
  await client.connect();
  const chosen = decisionsOn(project).filter(
    ({ origin, standing }) => origins.includes(origin) && standing === 'pending',
  );
  const read = async (id: string): Promise<RestBug> => (await withDetails(client, [await fetchBug(client, id)]))[0];
  const record = ({ origin, bug }: DecisionView, delivery: Delivery): void =>
    write(project.db, () => {
      saveDelivery(project.db, origin, delivery);
      refreshStandings(project, [bug]);
    });

  const intake = new Intake(project);
  try {
    const bugs = [...groupBy(chosen, ({ bug }) => bug)];
    for (const [n, [id, views]] of bugs.entries()) {
      await task.report({ stage: `Bug ${id}`, fraction: n / bugs.length });
      // Closing comes last, or our own closing would look like someone else's to the edits after it.
      const closes = ({ decision }: DecisionView): number => Number(['close', 'duplicate'].includes(decision.kind));
      let fetched: RestBug | undefined;
      for (const view of views.toSorted((a, b) => closes(a) - closes(b))) {
        try {
          fetched ??= await read(id);
          record(view, await deliver(project, client, view, fetched));
          fetched = await read(id);
        } catch (error) {
          if (!(error instanceof TrackerRefusal)) throw error;
          if (findDelivery(project.db, view.origin)?.state !== 'sent')
            record(view, { state: 'failed', detail: messageOf(error) });
        }
      }
      if (fetched) await takeFetched(intake, client, [fetched]);
    }
  } finally {
    try {
      intake.publish();
    } finally {
      intake.close();
    }
  }
  return chosen.map((view) => itemOf(project, view));
}
