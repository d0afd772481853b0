// People whom the report names, and those who worked on the bugs that it cites.
import { getOrCreate } from '../../../shared/collections';
import type { Span } from '../../../shared/ranking';
import type { Action } from '../activity-log';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const KINDS = ['named', 'addressed', 'citedFixer', 'citedVoice'] as const;
type ReferenceKind = (typeof KINDS)[number];

/** A place in the report that points at a person, by their name or through a bug that they worked on. */
interface Reference {
  kind: ReferenceKind;
  person: number;
  span: Span;
}

const SEARCHED_CHARACTERS = 2500;
const NAME = /[A-Za-zÀ-ž][\wÀ-ž]{2,}/g;
const CITATION = /\b([A-Z][A-Z\d]+-)(\d{1,8})\b|(?:\b[Bb]ug|\b[Ii]ssues?|#|\bid=)[ /#]{0,2}(\d{1,8})\b/g;
const CITED_ACTIONS: [Action, ReferenceKind][] = [
  ['fix', 'citedFixer'],
  ['hold', 'citedFixer'],
  ['comment', 'citedVoice'],
  ['report', 'citedVoice'],
];

const namesOf = once(({ log }: Past) => {
  const byName = new Map<string, number[]>();
  log.logins.forEach((login, person) => {
    const [local] = login.toLowerCase().split('@');
    for (const name of new Set([local, ...local.split(/[^\p{L}]+/u).slice(0, 2)]))
      getOrCreate(byName, name, () => []).push(person);
  });
  return byName;
});

const referencesOf = once(({ past, log, report, time }: Query): Reference[] => {
  const { positions } = past.corpus;
  const byName = namesOf(past);
  const references: Reference[] = [];
  for (const field of ['summary', 'description'] as const) {
    const text = report[field].slice(0, SEARCHED_CHARACTERS);
    const spanOf = (match: RegExpExecArray): Span => ({
      field,
      start: match.index,
      end: match.index + match[0].length,
    });
    for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
      const people = byName.get(match[0].toLowerCase());
      if (!people) continue;
      const kind = ['@', '~'].includes(text[match.index - 1]) ? 'addressed' : 'named';
      for (const person of people) references.push({ kind, person, span: spanOf(match) });
    }
    for (const match of text.matchAll(CITATION)) {
      const bug = positions.get(match[0]) ?? positions.get(match[2] ?? match[3]);
      if (bug === undefined || log.bugs[bug].id === report.id) continue;
      for (const [action, kind] of CITED_ACTIONS) {
        for (const { person, at } of log.eventsOf(bug, action))
          if (at < time) references.push({ kind, person, span: spanOf(match) });
      }
    }
  }
  return references;
});

export const references: Source = {
  propose: (query) => referencesOf(query).map(({ kind, person }) => [person, kind === 'named' ? 0.2 : 1]),
  features: KINDS.map((name) => ({
    name,
    kind: 'references',
    of(query) {
      const people = new Set(referencesOf(query).flatMap(({ kind, person }) => (kind === name ? person : [])));
      return (person) => Number(people.has(person));
    },
  })),
  heat(query, { favouredBy, partOf }, heatmap) {
    const people = favouredBy('references');
    const spans = referencesOf(query).flatMap(({ person, span }) => (people.includes(person) ? span : []));
    return heatmap.scaled(heatmap.over(spans), partOf('references'));
  },
};
