import type { Experiment } from '../../shared/evaluation';
import type { MirroredBug } from '../../shared/history';
import { lastResolution } from './close-time';

/** The mirror as the Atten-CRNN paper reads a tracker. `comments` holds the text to add to each report. */
export function asThePaperReads(
  mirror: MirroredBug[],
  { verifiedOnly, resolverAsFixer }: Experiment,
  comments: Map<string, string>,
): MirroredBug[] {
  return mirror
    .filter(({ status }) => !verifiedOnly || status?.toUpperCase() === 'VERIFIED')
    .map((bug) => ({
      ...bug,
      assignee: resolverAsFixer ? (lastResolution(bug)?.author ?? null) : bug.assignee,
      ...(resolverAsFixer && { coAssignees: null, fixedBy: null }),
      description: `${bug.description}\n${comments.get(bug.id) ?? ''}`,
    }));
}
