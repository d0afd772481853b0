import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { unattendedSchema } from '../../shared/unattended';
import type { RecentProject } from '../../shared/views';
import { projectName } from './project';

const MOST_REMEMBERED = 8;

const watchSchema = unattendedSchema.extend({
  /** Files that reached the folder up to this time have been imported. */
  filesUpTo: z.number(),
  syncedAt: z.number(),
  /** The bugs that the lead has been alerted to. */
  told: z.object({ severe: z.array(z.string()), surging: z.array(z.string()) }),
});

export type Watch = z.infer<typeof watchSchema>;

const profileSchema = z.object({
  recent: z.array(z.string()).catch([]),
  name: z.string().optional().catch(undefined),
  /** By the project's path. */
  watches: z.record(z.string(), watchSchema.optional().catch(undefined)).catch({}),
});
type Profile = z.infer<typeof profileSchema>;

/** What belongs to the person at this computer, and so must not travel with a project. */
export class UserProfile {
  private readonly path: string;

  constructor(private readonly folder: string) {
    this.path = join(folder, 'profile.json');
  }

  get name(): string {
    const { WHOFIX_USER, USER, USERNAME } = process.env;
    return WHOFIX_USER || this.read().name || USER || USERNAME || 'Lead';
  }

  rename(name: string): void {
    this.update({ name });
  }

  watchOn(path: string): Watch | undefined {
    return this.read().watches[path];
  }

  setWatch(path: string, watch: Watch | undefined): void {
    const { watches } = this.read();
    if (!isDeepStrictEqual(watches[path], watch)) this.update({ watches: { ...watches, [path]: watch } });
  }

  recentProjects(): RecentProject[] {
    return this.read()
      .recent.filter((path) => existsSync(path))
      .map((path) => ({ path, name: projectName(path) }));
  }

  remember(path: string): void {
    try {
      this.update({ recent: [...new Set([path, ...this.read().recent])].slice(0, MOST_REMEMBERED) });
    } catch {
      // The list is a convenience, and must not keep a project from opening.
    }
  }

  private read(): Profile {
    try {
      return profileSchema.parse(JSON.parse(readFileSync(this.path, 'utf8')));
    } catch {
      return profileSchema.parse({});
    }
  }

  private update(change: Partial<Profile>): void {
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(this.path, JSON.stringify({ ...this.read(), ...change }));
  }
}
