import type { Decision, OutboxItem } from '../../shared/decisions';
import { UserError } from '../../shared/errors';
import { loginAsWritten } from '../../shared/records';
import { isoTime } from '../../shared/time';
import type { Commands, Session } from './session';
import { apiKey } from './tracker-commands';

async function send({ app, follow, print }: Session, url: string | undefined): Promise<void> {
  let items: OutboxItem[] = await app.call('outbox', {});
  if (url) {
    const tried = await follow(
      'sending',
      await app.call('startSending', { url, apiKey: apiKey(), origins: items.map(({ origin }) => origin) }),
    );
    items = items.map((item) => tried.find(({ origin }) => origin === item.origin) ?? item);
  }
  const rows = items.map(({ bug, action, comment, delivery }) => ({
    id: bug,
    action,
    comment,
    state: delivery?.state ?? 'waiting',
    detail: delivery?.detail ?? '',
  }));
  print(
    rows,
    () =>
      rows.map(({ id, action, state, detail }) => [id, action, state, detail].join('\t').trimEnd()).join('\n') ||
      'The outbox is empty.',
  );
  const unsent = rows.filter(({ state }) => state !== 'sent').length;
  if (url && unsent > 0) throw new UserError(`${unsent} of ${rows.length} decisions were not sent.`);
}

function asPrinted(decision: Decision): object {
  if (decision.kind === 'snooze') return { ...decision, until: isoTime(decision.until) };
  return 'login' in decision ? { ...decision, login: loginAsWritten(decision.login) } : decision;
}

async function show({ app, print }: Session, id: string): Promise<void> {
  const bug = await app.call('bug', { id });
  const { summary, product, component, status, resolution, decisions } = bug;
  const [assignee, reporter] = [bug.assignee, bug.reporter].map((login) => (login ? loginAsWritten(login) : null));
  const description = bug.description ?? '';
  const fields = {
    product,
    component,
    status,
    resolution,
    assignee,
    reporter,
    labels: bug.labels,
    created: isoTime(bug.createdAt),
  };
  const decided = decisions.map(({ decision, author, at, standing, conflict }) => ({
    ...asPrinted(decision),
    by: author,
    at: isoTime(at),
    standing,
    conflict,
  }));
  const [foremost] = decisions;
  print(
    {
      id,
      summary,
      description,
      ...fields,
      decision: foremost ? asPrinted(foremost.decision) : null,
      decisions: decided,
    },
    () => {
      const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `${name.padEnd(11)}${value}` : []));
      const verdicts = decisions.map(({ text, author, conflict }) =>
        `decision   ${text} (${author}). ${conflict ?? ''}`.trimEnd(),
      );
      return [`${id}  ${summary}`, ...lines, ...verdicts, '', description].join('\n');
    },
  );
}

export function addMirrorCommands(commands: Commands): void {
  commands.add('send [address]', 'send the outbox to a Bugzilla; without an address, only list it', send);
  commands.add(
    'backup [file]',
    'copy the project; by default beside it, under the date',
    async ({ app, print }, path?: string) => {
      const saved = await app.call('backUp', { path });
      print(saved, () => `Saved ${saved.path}.`);
    },
  );
  commands.add('show <id>', 'print one bug', show);
}
