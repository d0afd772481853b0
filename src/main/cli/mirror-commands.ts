import { type Decision, isOutcome, isQuestion } from '../../shared/decisions';
import { UserError } from '../../shared/errors';
import { BUG_PLACES, type OutboxItem } from '../../shared/lifecycle';
import { loginAsWritten } from '../../shared/records';
import { isoTime, spokenDay } from '../../shared/time';
import type { DescribedDecision } from '../../shared/views';
import { counted } from '../../shared/wording';
import type { Commands, Session } from './session';
import { apiKey, email } from './tracker-commands';

async function send({ app, follow, print }: Session, url: string | undefined): Promise<void> {
  let items: OutboxItem[] = await app.call('outbox', {});
  if (url) {
    const tried = await follow(
      'sending',
      await app.call('startSending', {
        url,
        apiKey: apiKey(),
        email: email(),
        origins: items.map(({ origin }) => origin),
      }),
    );
    items = items.map((item) => tried.find(({ origin }) => origin === item.origin) ?? item);
  }
  const rows = items.map(({ bug, action, comment, state, detail }) => ({ id: bug, action, comment, state, detail }));
  print(
    rows,
    () =>
      rows.map(({ id, action, state, detail }) => [id, action, state, detail].join('\t').trimEnd()).join('\n') ||
      'The outbox is empty.',
  );
  const unsent = rows.filter(({ state }) => !['sent', 'overtaken', 'withdrawn'].includes(state)).length;
  if (url && unsent > 0) throw new UserError(`${unsent} of ${rows.length} decisions were not sent.`);
}

function asPrinted(decision: Decision): object {
  if (decision.kind === 'snooze') return { ...decision, until: isoTime(decision.until) };
  return 'login' in decision ? { ...decision, login: loginAsWritten(decision.login) } : decision;
}

function withLife({ decision, author, at, state, progress, moves }: DescribedDecision): object {
  return {
    ...asPrinted(decision),
    by: author,
    at: isoTime(at),
    standing: state,
    conflict: state === 'conflict' ? progress.detail : null,
    moves: moves.map(({ shown: _, ...move }) => ({ ...move, at: isoTime(move.at) })),
  };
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
  const { outcome, fixers, type, placement, why, earlierDecisions, mergeConflicts } = bug;
  const foremost = decisions.find(({ decision }) => isOutcome(decision) || isQuestion(decision));
  print(
    {
      id,
      summary,
      description,
      ...fields,
      type,
      outcome,
      fixers: fixers.map(loginAsWritten),
      restricted: bug.isRestricted === true,
      link: bug.url,
      needsTriage: placement.place === 'triage',
      place: placement.place,
      reason: placement.reason,
      why,
      decision: foremost ? asPrinted(foremost.decision) : null,
      decisions: decisions.map(withLife),
      earlierDecisions: earlierDecisions.map(withLife),
      disputes: mergeConflicts,
    },
    () => {
      const decided =
        (name: string) =>
        ({ text, author, standing }: DescribedDecision): [string, string] => [name, `${text} (${author}). ${standing}`];
      const lines = [
        ...Object.entries({ ...fields, type, link: bug.url, place: `${BUG_PLACES[placement.place]}. ${why}` }),
        ...decisions.map(decided('decision')),
        ...earlierDecisions.map(decided('earlier')),
        ...mergeConflicts.map(({ theirs, theirAuthor }) => ['disputed', `${theirs} (${theirAuthor}).`]),
      ].flatMap(([name, value]) => (value ? `${String(name).padEnd(11)}${value}`.trimEnd() : []));
      return [`${id}  ${summary}`, ...lines, '', description].join('\n');
    },
  );
}

async function refresh(session: Session, paths: string[], { sync: url }: { sync?: string }): Promise<void> {
  const { app, follow, print, projectPath: into } = session;
  if (url && paths.length > 0) throw new UserError('Give either files or --sync, not both.');
  async function fetchNews(): Promise<{ jobId: number } | null> {
    if (paths.length > 0) return app.call('startImport', { paths, into });
    await app.call('openProject', { path: into });
    const last = (await app.call('status', {})).project?.syncSource;
    return url || last
      ? app.call('startSync', { source: url ? { ...last, url } : undefined, apiKey: apiKey(), email: email(), into })
      : null;
  }
  const started = await fetchNews();
  const {
    added = 0,
    closed = 0,
    returned = 0,
    failed = 0,
    warnings = [],
  } = started ? await follow('import', started) : {};
  const updated = await follow('update', await app.call('startUpdate', {}));
  const result = { new: added, closed, ...updated, returned: returned + updated.returned, warnings };
  print(result, () =>
    [
      `${added} new, ${result.returned} returned, ${closed} closed; ${result.needsTriage} need triage, ${result.unapplied} decided but not applied, ${result.conflicts} in conflict.`,
      ...warnings,
    ].join('\n'),
  );
  if (failed > 0) throw new UserError(`${counted(failed, 'file')} could not be read.`);
}

async function takeBackImport({ app, print }: Session): Promise<void> {
  const { at, added, updated } = await app.call('takeBackImport', {});
  print(
    { at: isoTime(at), added, updated },
    () => `Took back the import of ${spokenDay(at)}: ${counted(added, 'bug')} removed, ${updated} put back.`,
  );
}

export function addMirrorCommands(commands: Commands): void {
  commands
    .add('refresh [paths...]', 'import the files, or else sync; then retrain if due, and rank the queue', refresh, {
      opensProject: false,
    })
    .option('--sync <address>', 'sync from here, with the key in WHOFIX_API_KEY');
  commands.add('undo-import', 'take back the last import or sync', takeBackImport);
  commands.add('send [address]', 'send the outbox to the tracker; without an address, only list it', send);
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
