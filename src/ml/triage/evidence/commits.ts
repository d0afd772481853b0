// Who changed the files, folders and symbols that the report names, and who wrote commits in its words.
import { addTo, getOrCreate, largestFirst } from '../../../shared/collections';
import type { Span } from '../../../shared/ranking';
import { DAY } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { countBelow } from '../../search';
import { tokenise } from '../../text/tokens';
import { daysBetween, decayTable } from '../decay';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const SEARCHED_CHARACTERS = 3000;
const NAME = /[A-Za-z_]\w{2,60}/g;
const MOST_POSTINGS = 60;
const MOST_TERMS = 25;
const SUMMARY_WEIGHT = 3;

type Field = 'files' | 'words' | 'all';
const HALF_LIVES: [Field, number][] = [
  ['all', 14],
  ['all', 120],
  ['files', 45],
  ['files', 360],
  ['words', 30],
  ['words', 360],
];

const stemOf = (name: string): string => name.replace(/\..*/, '').toLowerCase();

/** Inverted indexes from a file's or folder's name, and from a word, to commits in order. */
const indexOf = once(({ history: { commits }, log }: Past) => {
  const postings = {
    files: new Map<string, number[]>(),
    words: new Map<string, number[]>(),
    all: new Map([['', [...commits.keys()]]]),
  };
  commits.forEach(({ paths, subject }, commit) => {
    const names = new Set(paths.flatMap((path) => path.split('/').slice(-3).map(stemOf)));
    const words = new Set(tokenise(`${subject} ${[...names].slice(0, 12).join(' ')}`).map(({ term }) => term));
    for (const name of [...names, ...(subject.match(/\w*(?:[a-z][A-Z]|_)\w+/g) ?? []).map(stemOf)])
      getOrCreate(postings.files, name, () => []).push(commit);
    for (const word of words) getOrCreate(postings.words, word, () => []).push(commit);
  });
  return {
    commits,
    postings,
    times: commits.map(({ at }) => at),
    authors: commits.map(({ author }) => log.personOf(author)),
  };
});

interface Match {
  term: string;
  weight: number;
  span?: Span;
  /** The newest earlier commits that have the term. */
  commits: number[];
}

const matchesOf = once(({ past, report, time }: Query): Record<Field, Match[]> => {
  const { postings, times } = indexOf(past);
  const known = countBelow(times, time);
  const terms = { files: new Map<string, number>(), words: new Map<string, number>() };
  const spans = new Map<string, Span>();
  for (const field of ['summary', 'description'] as const) {
    const [text, weight] = [report[field].slice(0, SEARCHED_CHARACTERS), field === 'summary' ? SUMMARY_WEIGHT : 1];
    for (const { 0: name, index: start } of text.matchAll(NAME)) {
      // A name that is written as code, or beside a dot or a slash, is more surely a file's.
      const isCode =
        /[a-z][A-Z]|_/.test(name) ||
        /[./]\w|\w[./]/.test(
          `${text.slice(start + name.length, start + name.length + 2)} ${text.slice(Math.max(0, start - 2), start)}`,
        );
      addTo(terms.files, name.toLowerCase(), weight * (isCode ? 3 : 1));
      getOrCreate(spans, name.toLowerCase(), () => ({ field, start, end: start + name.length }));
    }
    for (const { term } of tokenise(text, 100)) addTo(terms.words, term, weight);
  }
  const matchesIn = (field: 'files' | 'words'): Match[] =>
    Array.from(terms[field])
      .flatMap(([term, count]) => {
        const commits = postings[field].get(term) ?? [];
        const end = countBelow(commits, known);
        const weight = (Math.log(1 + count) * Math.log((known + 1) / (end + 1))) ** 2 / 50;
        return end > 0
          ? { term, weight, span: spans.get(term), commits: commits.slice(Math.max(0, end - MOST_POSTINGS), end) }
          : [];
      })
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MOST_TERMS);
  const latest = (postings.all.get('') as number[]).slice(Math.max(0, known - 500), known);
  return { files: matchesIn('files'), words: matchesIn('words'), all: [{ term: '', weight: 20, commits: latest }] };
});

const hasCommits = ({ past }: Query): boolean => indexOf(past).commits.length > 0;

/** Each matched file name's weight, by the person's share of its commits. */
function filesOf(query: Query, people: number[]): Map<Match, number> {
  const { authors } = indexOf(query.past);
  const shareOf = ({ commits }: Match): number =>
    commits.filter((commit) => people.includes(authors[commit])).length / (commits.length + 1);
  const matches = hasCommits(query) ? matchesOf(query).files : [];
  return new Map(matches.filter(shareOf).map((match) => [match, match.weight * shareOf(match)]));
}

function ago(span: number): string {
  const days = span / DAY;
  if (days < 14) return days < 7 ? 'this week' : 'last week';
  return `${days < 60 ? counted(Math.floor(days / 7), 'week') : days < 730 ? counted(Math.floor(days / 30), 'month') : counted(Math.floor(days / 365), 'year')} ago`;
}

export const commits: Source = {
  counters: HALF_LIVES.map(([field, halfLife]) => {
    const isOfText = field !== 'all';
    return {
      name: `commits.${field}.${halfLife}`,
      kind: isOfText ? 'commits' : 'activity',
      strength: 1,
      hasAmount: isOfText,
      hasTotal: false,
    };
  }),
  count(query, tally, first) {
    if (!hasCommits(query)) return;
    const { times, authors } = indexOf(query.past);
    HALF_LIVES.forEach(([field, halfLife], counter) => {
      const decay = decayTable(halfLife);
      for (const { weight, commits: matched } of matchesOf(query)[field]) {
        let total = 0.5;
        for (const commit of matched) total += decay[daysBetween(times[commit], query.time)];
        for (const commit of matched)
          tally.add(authors[commit], first + counter, (weight * decay[daysBetween(times[commit], query.time)]) / total);
      }
    });
  },
  heat(query, { favouredBy, partOf }, heatmap) {
    const spans = [...filesOf(query, favouredBy('commits')).keys()].flatMap(({ span }) => span ?? []);
    return heatmap.scaled(heatmap.over(spans), partOf('commits'));
  },
  reasons(query, person) {
    const { commits: all, authors } = indexOf(query.past);
    return largestFirst(filesOf(query, [person]))
      .flatMap(([{ term, commits: matched }, weight]) => {
        const { paths, at } = all[matched.findLast((commit) => authors[commit] === person) as number];
        const name = paths.flatMap((path) => path.split('/')).find((part) => stemOf(part) === term);
        return name ? { text: `Changed \`${name}\` ${ago(query.time - at)}`, bugs: [], weight } : [];
      })
      .slice(0, 1);
  },
};
