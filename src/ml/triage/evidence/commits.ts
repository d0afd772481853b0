// Who changed the files, folders and symbols that the report names, and who commits at all.
import { addTo, getOrCreate, largestFirst } from '../../../shared/collections';
import type { Span } from '../../../shared/ranking';
import { DAY } from '../../../shared/time';
import { counted } from '../../../shared/wording';
import { Names } from '../../numbering';
import { countBelow } from '../../search';
import { daysBetween, decayTable } from '../decay';
import { stemOf } from '../past/commit-index';
import { GroupedEvents } from '../past/events';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const SEARCHED_CHARACTERS = 3000;
const NAME = /[A-Za-z_]\w{2,60}/g;
const MOST_POSTINGS = 60;
const MOST_NAMES = 25;
const SUMMARY_WEIGHT = 3;
const NO_COMMITS = [0, 0, 0];

type Field = 'files' | 'all';
const HALF_LIVES: [Field, number][] = [
  ['all', 14],
  ['all', 120],
  ['files', 45],
  ['files', 360],
];

export const committersOf = once(({ indexes: { commits: index }, log }: Past) => {
  const stems = new Names();
  const stemOfName = Int32Array.from(index.names, (name) => stems.add(stemOf(name)));
  const people = index.logins.map((login) => log.personOf(login));
  const authors = index.commits.values.map((author) => people[author]);
  return {
    times: index.commits.times,
    authors,
    byAuthor: new GroupedEvents(index.commits, authors),
    stems,
    byStem: new GroupedEvents(
      index.files,
      index.files.values.map((name) => stemOfName[name]),
    ),
  };
});

interface Match {
  weight: number;
  span?: Span;
  /** The newest earlier commits that have the name, and where the last of them stands among its postings. */
  commits: Int32Array;
  end: number;
}

const matchesOf = once(({ past, report, time }: Query): Record<Field, Match[]> => {
  const { times, stems, byStem } = committersOf(past);
  const known = countBelow(times, time);
  const names = new Map<string, number>();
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
      addTo(names, name.toLowerCase(), weight * (isCode ? 3 : 1));
      getOrCreate(spans, name.toLowerCase(), () => ({ field, start, end: start + name.length }));
    }
  }
  const files = Array.from(names)
    .flatMap(([name, count]) => {
      const stem = stems.find(name);
      const [start, end] = [byStem.startOf(stem), byStem.endOf(stem, time)];
      if (end === start) return [];
      const weight = (Math.log(1 + count) * Math.log((known + 1) / (end - start + 1))) ** 2 / 50;
      const commits = byStem.bugs.subarray(Math.max(start, end - MOST_POSTINGS), end);
      return { weight, span: spans.get(name), commits, end };
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_NAMES);
  const latest = past.indexes.commits.commits.bugs.subarray(Math.max(0, known - 500), known);
  const all = [{ weight: 20, commits: latest, end: known }];
  return { files, all };
});

export const hasCommits = ({ past }: Query): boolean => past.indexes.commits.logins.length > 0;

/** Each matched file name's weight, by the person's share of its commits. */
function filesOf(query: Query, people: number[]): Map<Match, number> {
  const { authors } = committersOf(query.past);
  const shareOf = ({ commits }: Match): number =>
    commits.filter((commit) => people.includes(authors[commit])).length / (commits.length + 1);
  const matches = hasCommits(query) ? matchesOf(query).files : [];
  return new Map(matches.filter(shareOf).map((match) => [match, match.weight * shareOf(match)]));
}

/** The time since their last commit; infinite if they have none. */
export function sinceCommit({ past, time }: Query, person: number): number {
  return committersOf(past).byAuthor.sinceLast(person, time);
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
    const { times, authors } = committersOf(query.past);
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
        const { byAuthor } = committersOf(query.past);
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
    const { authors, byStem } = committersOf(query.past);
    const [{ commits: matched, end }, weight] = best;
    const posting = end - matched.length + matched.findLastIndex((commit) => authors[commit] === person);
    const name = query.past.indexes.commits.names[byStem.values[posting]];
    return [{ text: `Changed \`${name}\` ${ago(query.time - byStem.times[posting])}`, bugs: [], weight }];
  },
};
