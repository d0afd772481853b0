import { UserError } from '../../../shared/errors';
import { BugTable } from '../../store/bug-table';
import { meaningOf } from '../mirroring/meaning';
import type { Project } from '../project';
import { decisionsOn } from './decision-views';

const NUMBER = /^[1-9]\d{0,11}$/;
const KEY = /^[A-Z][A-Z\d_]*-[1-9]\d*$/;

/** The id that the lead means for the original of `copy`. It must be of the form that this tracker's ids have. */
export function originalsId(copy: string, typed: string): string {
  const bare = typed
    .replace(/^(#|bug\s+)/i, '')
    .replace(/^0+/, '')
    .toUpperCase();
  const id = KEY.test(copy) && NUMBER.test(bare) ? copy.replace(/\d+$/, bare) : bare;
  if (!(KEY.test(copy) ? KEY : NUMBER).test(id))
    throw new UserError(`"${typed}" is not a bug id; give one like ${copy}.`);
  return id;
}

/**
 * Why `copy` cannot be a duplicate of `original`; null if it can.
 * `decidedNow` holds the originals that the same step gives to other bugs.
 */
export function circleThrough(
  project: Project,
  copy: string,
  original: string,
  decidedNow = new Map<string, string>(),
): string | null {
  const [bugs, meaning] = [new BugTable(project.db), meaningOf(project)];
  function originalOf(id: string): string | undefined {
    const [decided] = decisionsOn(project, [id]).flatMap(({ decision, state }) =>
      decision.kind === 'duplicate' && (state === 'waiting' || state === 'conflict') ? decision.of : [],
    );
    const record = bugs.get(id)?.record;
    return decidedNow.get(id) ?? decided ?? ((record && !meaning.isOpen(record) && record.duplicateOf) || undefined);
  }

  const chain = new Set<string>();
  for (let id: string | undefined = original; id && !chain.has(id); id = originalOf(id)) {
    if (id === copy)
      return chain.size === 0
        ? `Bug ${copy} cannot be a duplicate of itself.`
        : `Bug ${copy} cannot be a duplicate of ${[...chain, copy].join(', which is a duplicate of ')}.`;
    chain.add(id);
  }
  return null;
}
