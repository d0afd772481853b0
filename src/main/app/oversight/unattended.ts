// What the app does by itself, once the lead has turned that on. It fetches and tells; it never decides or sends.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../../../shared/errors';
import { queueQuerySchema } from '../../../shared/queue';
import { MINUTE } from '../../../shared/time';
import type { Alert, Unattended } from '../../../shared/unattended';
import { counted } from '../../../shared/wording';
import { restrictedAmong } from '../../store/oversight';
import type { Project } from '../project';
import { listQueue } from '../triage/queue';
import type { UserProfile, Watch } from '../user-profile';
import { surgesIn } from './surges';

/** A file that was written to more lately than this may still be downloading. */
const SETTLED_MS = 3000;
const EXPORT_NAME = /^[^.].*\.(xml|jsonl?|csv|cgi|gz|tgz|tar|zip|zst)$/i;

function newFiles(folder: string, after: number, upTo: number): string[] {
  if (!existsSync(folder)) return [];
  const arrivals = readdirSync(folder).flatMap((name) => {
    const stats = EXPORT_NAME.test(name) ? statSync(join(folder, name), { throwIfNoEntry: false }) : undefined;
    // A file that is moved or copied in may keep its old date, but not this one.
    return stats?.isFile() && stats.ctimeMs > after && stats.ctimeMs <= upTo
      ? { path: join(folder, name), at: stats.mtimeMs }
      : [];
  });
  return arrivals.sort((a, b) => a.at - b.at).map(({ path }) => path);
}

/** By a key that stays the same from one import to the next. */
function alarms(project: Project): { severe: string[]; surges: Map<string, Alert> } {
  const surges = surgesIn(project).map(({ name, ids, usual }): [string, Alert] => [
    `surge ${ids[0]}`,
    {
      title: `A surge in ${name}`,
      text: `${counted(ids.length, 'report')} in a week, against a usual ${usual.toFixed(1)}.`,
      ids,
    },
  ]);
  return {
    severe: listQueue(project, queueQuerySchema.parse({ view: 'untriaged', isSevere: true })).ids,
    surges: new Map(surges),
  };
}

/** The alerts that the lead has not had, and the bugs that they have then been told of. */
function freshAlerts(project: Project, told: Watch['told']): { alerts: Alert[]; told: Watch['told'] } {
  const { severe, surges } = alarms(project);
  const [toldSevere, toldSurging] = [new Set(told.severe), new Set(told.surging)];
  const ids = severe.filter((id) => !toldSevere.has(id));
  const restricted = restrictedAmong(project.db, ids);
  const [quotable] = ids.filter((id) => !restricted.has(id));
  const text = quotable ? `${quotable}: ${project.bug(quotable).summary}` : 'Open Whofix to see more.';
  return {
    alerts: [
      ...(ids.length > 0
        ? [{ title: `${counted(ids.length, 'severe bug has', 'severe bugs have')} no owner`, text, ids }]
        : []),
      // A surge that goes on is not a new one.
      ...[...surges.values()].filter((surge) => !surge.ids.some((id) => toldSurging.has(id))),
    ],
    told: { severe, surging: [...surges.values()].flatMap((surge) => surge.ids) },
  };
}

export function setUnattended(project: Project, profile: UserProfile, { sync, folder }: Unattended): void {
  if (folder && !statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new UserError(`There is no folder at ${folder}.`);
  const { told } = freshAlerts(project, { severe: [], surging: [] });
  const watch = { sync, folder: folder && resolve(folder), filesUpTo: Date.now(), syncedAt: 0, told };
  profile.setWatch(project.path, sync || folder ? watch : undefined);
}

export interface Fetchers {
  importFiles(paths: string[]): Promise<unknown>;
  sync(url: string): Promise<unknown>;
}

/** Call it only while no import is under way. */
export async function checkUnattended(project: Project, profile: UserProfile, fetchers: Fetchers): Promise<Alert[]> {
  const watch = profile.watchOn(project.path);
  if (!watch) return [];
  const { alerts, told } = freshAlerts(project, watch.told);
  const now = Date.now();
  const files = watch.folder ? newFiles(watch.folder, watch.filesUpTo, now - SETTLED_MS) : [];
  const due = files.length === 0 && watch.sync && now >= watch.syncedAt + watch.sync.minutes * MINUTE && watch.sync;
  profile.setWatch(project.path, {
    ...watch,
    told,
    ...(files.length > 0 && { filesUpTo: now - SETTLED_MS }),
    ...(due && { syncedAt: now }),
  });
  if (files.length > 0) await fetchers.importFiles(files);
  else if (due) await fetchers.sync(due.url);
  return alerts;
}
