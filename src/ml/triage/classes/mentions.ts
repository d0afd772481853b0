import { getOrCreate } from '../../../shared/collections';
import { tokenise } from '../../text/tokens';
import { once, type Past, type Query } from '../query';

const termsByName = once((_: Past) => new Map<string, number[]>());

const termsOf = once(({ past, report, vector }: Query) => {
  const { reader } = past.indexes.words;
  return [tokenise(report.summary).map(({ term }) => reader.idOf(term)), vector.allTerms];
});

/** The shares of a name's words that the summary and the whole report have. */
export function mentions(query: Query, name: string): number[] {
  const { reader } = query.past.indexes.words;
  const terms = getOrCreate(termsByName(query.past), name, () => tokenise(name).map(({ term }) => reader.idOf(term)));
  return termsOf(query).map(
    (read) => terms.filter((term) => term >= 0 && read.includes(term)).length / Math.max(1, terms.length),
  );
}
