// Nearest neighbours among the commits: those most like the report vote for their authors.
import type { Span } from '../../../shared/ranking';
import { countBelow } from '../../search';
import { closest } from '../../text/similar';
import { TermReader } from '../../text/term-reader';
import { visitTerms } from '../../text/terms';
import { TextIndex } from '../../text/text-index';
import { daysBetween, decayTable } from '../decay';
import { once, type Past, type Query } from '../query';
import { committersOf, hasCommits } from './commits';
import { voteOf } from './similar-bugs';
import type { Source } from './source';

const NEIGHBOURHOODS = [
  { size: 15, halfLife: 40 },
  { size: 40, halfLife: 500 },
];

const indexOf = once(({ indexes: { commits, words } }: Past) => {
  const { terms, index } = commits.text;
  return new TextIndex([], new TermReader(words.reader.templateLines, terms), index);
});

const neighboursOf = once((query: Query) => {
  if (!hasCommits(query)) return [];
  const { past, report, time } = query;
  const [index, { times }] = [indexOf(past), past.indexes.commits.commits];
  const known = countBelow(times, time);
  const matches = index.search(index.vectorOf(report, known), known);
  return NEIGHBOURHOODS.map(({ size, halfLife }) => {
    const decay = decayTable(halfLife);
    return closest(matches, size, (commit) => decay[daysBetween(times[commit], time)]);
  });
});

export const similarCommits: Source = {
  counters: NEIGHBOURHOODS.map(({ halfLife }) => ({
    name: `commits.similar.${halfLife}`,
    kind: 'similarCommits',
    strength: 1,
    hasAmount: true,
    hasTotal: false,
  })),
  count(query, tally, first) {
    const { authors } = committersOf(query.past);
    neighboursOf(query).forEach(({ items, scores }, counter) => {
      for (const [n, commit] of items.entries()) tally.add(authors[commit], first + counter, voteOf(scores[n]));
    });
  },
  heat(query, { favouredBy, partOf }, heatmap) {
    const [index, { authors }] = [indexOf(query.past), committersOf(query.past)];
    const people = favouredBy('similarCommits');
    const theirs = neighboursOf(query).flatMap(({ items }) =>
      items.filter((commit) => people.includes(authors[commit])),
    );
    const terms = new Set(theirs.flatMap((commit) => [...index.vectorAt(commit).terms]));
    const spans: Span[] = [];
    visitTerms(query.report, index.reader.templateLines, (term, _, span) => {
      if (terms.has(index.reader.idOf(term))) spans.push(span);
    });
    return heatmap.scaled(heatmap.over(spans), partOf('similarCommits'));
  },
};
