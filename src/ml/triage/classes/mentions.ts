import { getOrCreate } from '../../../shared/collections';
import { tokenise } from '../../text/tokens';
import { once, type Past, type Query, summaryTermsOf } from '../query';

const termsByName = once((_: Past) => new Map<string, number[]>());

/** The shares of a name's words that the summary and the whole report have. */
export function mentions(query: Query, name: string): number[] {
  const { reader } = query.past.indexes.words;
  const terms = getOrCreate(termsByName(query.past), name, () => tokenise(name).map(({ term }) => reader.idOf(term)));
  return [summaryTermsOf(query), query.vector.allTerms].map(
    (read) => terms.filter((term) => term >= 0 && read.includes(term)).length / Math.max(1, terms.length),
  );
}
