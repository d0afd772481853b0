// A real tracker as it stood at any earlier time.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { type App, createApp } from '../src/main/app';
import { nodeHost } from '../src/main/cli/node-host';
import type { Input, Method } from '../src/shared/api';
import { freshPath, linesOf } from './support';

interface Edit {
  when: string;
  changes: { field_name: string; removed: string; added: string }[];
}

export interface RestBug {
  id: number;
  creator: string;
  creation_time: string;
  last_change_time: string;
  cf_last_resolved?: string;
  assigned_to: string;
  resolution: string;
  comments: { creation_time: string }[];
  history?: Edit[];
}

export const bugsOf = (tracker: string): RestBug[] => linesOf(tracker).map((line) => JSON.parse(line));

/** Times are ISO, which sorts as text. */
export function asOf(bug: RestBug, time: string): RestBug {
  const { history = [], cf_last_resolved: _, ...rewound } = bug;
  for (const { changes } of history.filter(({ when }) => when > time).reverse())
    for (const { field_name, removed } of changes) Object.assign(rewound, { [field_name]: removed });
  const past = history.filter(({ when }) => when <= time);
  const comments = bug.comments.filter(({ creation_time }, n) => n === 0 || creation_time <= time);
  const times = [
    bug.creation_time,
    ...past.map(({ when }) => when),
    ...comments.map(({ creation_time }) => creation_time),
  ];
  const closing = past.findLast(({ changes }) => changes.some(({ field_name }) => field_name === 'resolution'));
  return {
    ...rewound,
    history: past,
    comments,
    last_change_time: times.sort().at(-1) ?? '',
    ...(rewound.resolution && { cf_last_resolved: closing?.when }),
  };
}

/** What an export of all that changed between two times would hold. */
export function exportBetween(bugs: RestBug[], after: string, upTo: string): RestBug[] {
  return bugs
    .filter((bug) => bug.creation_time <= upTo && bug.last_change_time > after)
    .map((bug) => asOf(bug, upTo))
    .filter((bug) => bug.last_change_time > after);
}

/** A new project, driven through the core as the command line drives it. */
export class ReplayedProject {
  readonly app: App = createApp(nodeHost(resolve('.'), false));
  readonly path: string;

  constructor(private readonly name: string) {
    this.path = freshPath(`${name}.whofix`);
  }

  async run<Name extends Method>(method: Name, input: Input<Name>): Promise<unknown> {
    return this.app.finishJob(Object(await this.app.call(method, input)).jobId);
  }

  async import(bugs: RestBug[], withHistory: boolean): Promise<void> {
    const path = freshPath(`${this.name}.jsonl`);
    writeFileSync(
      path,
      bugs.map((bug) => `${JSON.stringify(withHistory ? bug : { ...bug, history: undefined })}\n`).join(''),
    );
    await this.run('startImport', { paths: [path], into: this.path });
  }
}
