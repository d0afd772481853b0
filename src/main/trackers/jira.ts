import type { Sink } from './reader';

/** Some Jira projects never set a resolution, and say "done" only through the status's category. */
export function jiraResolution(
  resolution: string | null | undefined,
  statusCategory: string | null | undefined,
): string | undefined {
  if (resolution && !/^unresolved$/i.test(resolution)) return resolution;
  if (/^done$/i.test(statusCategory ?? '')) return 'Done';
  return resolution === undefined ? undefined : '';
}

/** Notes the tracker's address from the address of one of its issues. */
export function noteJiraAddress(issueUrl: string | null | undefined, sink: Sink): void {
  const [, base] = /^(.*\/)(?:browse|rest\/api)\//.exec(issueUrl ?? '') ?? [];
  if (base) sink.trackerUrl(base);
}
