import { getOrCreate } from '../../../shared/collections';
import { counted } from '../../../shared/wording';

const MOST_NAMED = 5;

const SENTENCES = {
  future: (bugs: string) => `Dates over a day ahead of this computer's clock were ignored, on ${bugs}.`,
  taken: (bugs: string) => `The dates cannot tell which version is newer, so this import's was taken, for ${bugs}.`,
  'seen before': (bugs: string) =>
    `The dates cannot tell which version is newer, and this import's was seen before, so it was not taken, for ${bugs}.`,
};

export type Doubt = keyof typeof SENTENCES;

/** One warning for each kind of doubt about dates, naming the first bugs that it concerns. */
export function describeDoubts(doubts: [Doubt, id: string][]): string[] {
  const byKind = new Map<Doubt, Set<string>>();
  for (const [doubt, id] of doubts) getOrCreate(byKind, doubt, () => new Set()).add(id);
  return Array.from(byKind, ([doubt, ids]) => {
    const named = [...ids].slice(0, MOST_NAMED).join(', ') + (ids.size > MOST_NAMED ? ' and more' : '');
    return SENTENCES[doubt](`${counted(ids.size, 'bug')} (${named})`);
  });
}
