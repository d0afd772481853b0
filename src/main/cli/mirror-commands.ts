import { isoTime } from '../../shared/time';
import { counted } from '../../shared/wording';
import type { Commands, Session } from './session';

async function importPaths({ app, projectPath, follow, print }: Session, paths: string[]): Promise<void> {
  const summary = await follow('import', await app.call('startImport', { paths, into: projectPath }));
  const { bugs, added, updated, warnings } = summary;
  print(summary, () => [`Read ${counted(bugs, 'bug')}: ${added} new, ${updated} updated.`, ...warnings].join('\n'));
}

async function show({ app, print }: Session, id: string): Promise<void> {
  const { summary, description, product, component, status, resolution, assignee, reporter, createdAt } =
    await app.call('bug', { id });
  const fields = {
    product,
    component,
    status,
    resolution,
    assignee: assignee || null,
    reporter,
    created: isoTime(createdAt),
  };
  print({ id, summary, description: description ?? '', ...fields }, () => {
    const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `${name.padEnd(11)}${value}` : []));
    return [`${id}  ${summary}`, ...lines, '', description ?? ''].join('\n');
  });
}

export function addMirrorCommands(commands: Commands): void {
  commands.add('import <paths...>', 'add exports to the project, creating it if need be', importPaths, {
    opensProject: false,
  });
  commands.add('show <id>', 'print one bug', show);
}
