// Who changed the files, folders and symbols that the report names, and who wrote commits in its words.
import { addTo, getOrCreate, largestFirst } from '../../../shared/collections';
import { hashOf } from '../../../shared/hash';
import type { Span } from '../../../shared/ranking';
import { DAY } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { Hashes, Names } from '../../numbering';
import { countBelow } from '../../search';
import { tokenise } from '../../text/tokens';
import { daysBetween, decayTable } from '../decay';
import { stemOf } from '../past/commit-index';
import { GroupedEvents } from '../past/events';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const SEARCHED_CHARACTERS = 3000;
const NAME = /[A-Za-z_]\w{2,60}/g;
const MOST_POSTINGS = 60;
const MOST_TERMS = 25;
const SUMMARY_WEIGHT = 3;
const NO_COMMITS = [0, 0, 0];

type Field = 'files' | 'words' | 'all';
const HALF_LIVES: [Field, number][] = [
  ['all', 14],
  ['all', 120],
  ['files', 45],
  ['files', 360],
  ['words', 30],
  ['words', 360],
];

const indexOf = once(({ indexes: { commits: index }, log }: Past) => {
  const [stems, terms] = [new Names(), new Hashes(index.terms)];
  const stemOfName = Int32Array.from(index.names, (name) => stems.add(stemOf(name)));
  const people = index.logins.map((login) => log.personOf(login));
  const authors = index.commits.values.map((author) => people[author]);
  return {
    times: index.commits.times,
    authors,
    byAuthor: new GroupedEvents(index.commits, authors),
    files: {
      postings: new GroupedEvents(
        index.files,
        index.files.values.map((name) => stemOfName[name]),
      ),
      idOf: (term: string) => stems.find(term),
    },
    words: {
      postings: new GroupedEvents(index.words, index.words.values),
      idOf: (term: string) => terms.find(hashOf(term)),
    },
  };
});

interface Match {
  term: string;
  weight: number;
  span?: Span;
  /** The newest earlier commits that have the term, and where the last of them stands among its postings. */
  commits: Int32Array;
  end: number;
}

const matchesOf = once(({ past, report, time }: Query): Record<Field, Match[]> => {
  const index = indexOf(past);
  const known = countBelow(index.times, time);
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
        const { postings, idOf } = index[field];
        const id = idOf(term);
        const [start, end] = [postings.startOf(id), postings.endOf(id, time)];
        if (end === start) return [];
        const weight = (Math.log(1 + count) * Math.log((known + 1) / (end - start + 1))) ** 2 / 50;
        const commits = postings.bugs.subarray(Math.max(start, end - MOST_POSTINGS), end);
        return { term, weight, span: spans.get(term), commits, end };
      })
      .sort((a, b) => b.weight - a.weight)
      .slice(0, MOST_TERMS);
  const latest = past.indexes.commits.commits.bugs.subarray(Math.max(0, known - 500), known);
  const all = [{ term: '', weight: 20, commits: latest, end: known }];
  return { files: matchesIn('files'), words: matchesIn('words'), all };
});

const hasCommits = ({ past }: Query): boolean => past.indexes.commits.logins.length > 0;

/** Each matched file name's weight, by the person's share of its commits. */
function filesOf(query: Query, people: number[]): Map<Match, number> {
  const { authors } = indexOf(query.past);
  const shareOf = ({ commits }: Match): number =>
    commits.filter((commit) => people.includes(authors[commit])).length / (commits.length + 1);
  const matches = hasCommits(query) ? matchesOf(query).files : [];
  return new Map(matches.filter(shareOf).map((match) => [match, match.weight * shareOf(match)]));
}

/** The time since their last commit; infinite if they have none. */
export function sinceCommit({ past, time }: Query, person: number): number {
  return indexOf(past).byAuthor.sinceLast(person, time);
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
  features: [
    {
      names: ['commits.recency', 'commits.30', 'commits.365'],
      kind: 'activity',
      of(query) {
        if (!hasCommits(query)) return () => NO_COMMITS;
        const { byAuthor } = indexOf(query.past);
        return (person) => [
          Math.log(1 + 365 / (1 + sinceCommit(query, person) / DAY)),
          ...[30, 365].map((days) => Math.log(1 + byAuthor.countWithin(person, query.time, days * DAY))),
        ];
      },
    },
  ],
  heat(query, { favouredBy, partOf }, heatmap) {
    const spans = [...filesOf(query, favouredBy('commits')).keys()].flatMap(({ span }) => span ?? []);
    return heatmap.scaled(heatmap.over(spans), partOf('commits'));
  },
  reasons(query, person) {
    const [best] = largestFirst(filesOf(query, [person]));
    if (!best) return [];
    const { authors, files } = indexOf(query.past);
    const [{ commits: matched, end }, weight] = best;
    const posting = end - matched.length + matched.findLastIndex((commit) => authors[commit] === person);
    const name = query.past.indexes.commits.names[files.postings.values[posting]];
    return [{ text: `Changed \`${name}\` ${ago(query.time - files.postings.times[posting])}`, bugs: [], weight }];
  },
};
