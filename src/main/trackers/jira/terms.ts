import type { Reading } from '../../../shared/meaning';
import type { Sink } from '../reader';

type Text = string | null | undefined;

export const ISSUE_KEY = /^[A-Z][A-Z\d_]*-\d+$/;

/** The resolutions that Jira comes with. It gives their names in the reader's language. */
const STOCK_RESOLUTIONS = new Map<string, Reading>([
  ['1', 'fixed'],
  ['2', 'declined'],
  ['3', 'duplicate'],
  ['4', 'declined'],
  ['5', 'declined'],
  ['10000', 'fixed'],
  ['10001', 'declined'],
  ['10002', 'duplicate'],
  ['10003', 'declined'],
]);
/** A category's key, or its name in a CSV. */
const CATEGORIES = new Map<string, Reading>([
  ['new', 'open'],
  ['to do', 'open'],
  ['indeterminate', 'open'],
  ['in progress', 'open'],
  ['done', 'closed'],
]);

export const productOf = (key: string): string => key.split('-')[0];

export const stockReading = (resolutionId: Text): Reading | undefined => STOCK_RESOLUTIONS.get(resolutionId ?? '');

export const inProjects = (keys: string[]): string =>
  `project in (${keys.map((key) => JSON.stringify(key)).join(', ')})`;

export const isDuplicateLink = (typeName: Text): boolean => /dupli|doublon|дубл|重[复複]/i.test(typeName ?? '');

/** Notes what the status's category and the resolution's id show. A null resolution is a known blank. */
export function readState(
  {
    status,
    category,
    resolution,
    resolutionId,
  }: Partial<Record<'status' | 'category' | 'resolution' | 'resolutionId', Text>>,
  sink: Sink,
): { status: Text; resolution: Text } {
  const [place, outcome] = [CATEGORIES.get(category?.toLowerCase() ?? ''), stockReading(resolutionId)];
  if (status && place) sink.term('status', status, place);
  if (resolution && outcome) sink.term('resolution', resolution, outcome);
  // A workflow may leave the resolution set on reopening.
  const hasNone =
    place === 'open' || resolution === null || resolutionId === '-1' || /^unresolved$/i.test(resolution ?? '');
  return { status, resolution: hasNone ? '' : resolution };
}

/** Notes the tracker, and its address from that of one of its issues. */
export function noteAddress(issueUrl: Text, sink: Sink): void {
  const [, base] = /^(.*\/)(?:browse|rest\/(?:api|agile))\//.exec(issueUrl ?? '') ?? [];
  // The gateway that scoped tokens use serves no pages.
  sink.tracker('jira', base?.includes('/ex/jira/') ? undefined : base);
}
