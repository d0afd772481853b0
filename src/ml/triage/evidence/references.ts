// People whom the report names, and those who worked on the bugs that it cites.

import { getOrCreate, groupBy } from '../../../shared/collections';
import type { Span } from '../../../shared/ranking';
import { counted } from '../../../shared/wording';
import { NONE } from '../../numbering';
import type { Action } from '../past/facts';
import { once, type Past, type Query } from '../query';
import type { Source } from './source';

const KINDS = ['named', 'addressed', 'citedFixer', 'citedVoice'] as const;
const UNMENTIONED = KINDS.map(() => 0);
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

/** Those who only ever file bugs are most people, and are not looked for. */
const WORK: Action[] = ['fix', 'comment', 'hold'];

const hasWorked = ({ log }: Past, person: number, time: number): boolean =>
  WORK.some((action) => Number.isFinite(log.idleFor(person, action, time)));

const namesOf = once((past: Past) => {
  const byName = new Map<string, number[]>();
  past.facts.logins.forEach((login, person) => {
    if (!hasWorked(past, person, Number.MAX_SAFE_INTEGER)) return;
    const [local] = login.toLowerCase().split('@');
    for (const name of new Set([local, ...local.split(/[^\p{L}]+/u).slice(0, 2)]))
      getOrCreate(byName, name, () => []).push(person);
  });
  return byName;
});

const FIELDS = ['summary', 'description'] as const;
const spanOf = (field: Span['field'], { 0: text, index }: RegExpExecArray): Span => ({
  field,
  start: index,
  end: index + text.length,
});

const citationsOf = once(({ past, report, itself, known }: Query) =>
  FIELDS.flatMap((field) =>
    Array.from(report[field].slice(0, SEARCHED_CHARACTERS).matchAll(CITATION)).flatMap((match) => {
      const byKey = past.positions.find(match[0]);
      const bug = byKey === NONE ? past.positions.find(match[2] ?? match[3]) : byKey;
      return bug === NONE || bug === itself || bug >= known ? [] : { bug, span: spanOf(field, match) };
    }),
  ),
);

export const citedBugs = once((query: Query): number[] => citationsOf(query).map(({ bug }) => bug));

const referencesOf = once((query: Query): Reference[] => {
  const { past, log, report, time } = query;
  const byName = namesOf(past);
  const references: Reference[] = [];
  for (const field of FIELDS) {
    const text = report[field].slice(0, SEARCHED_CHARACTERS);
    for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
      const people = byName.get(match[0].toLowerCase());
      if (!people) continue;
      const kind = ['@', '~'].includes(text[match.index - 1]) ? 'addressed' : 'named';
      for (const person of people)
        if (hasWorked(past, person, time)) references.push({ kind, person, span: spanOf(field, match) });
    }
  }
  for (const { bug, span } of citationsOf(query)) {
    for (const [action, kind] of CITED_ACTIONS)
      for (const person of log.eventsBy('bug', action).valuesOf(bug, query.timeOf(action)))
        references.push({ kind, person, span });
  }
  return references;
});

export const references: Source = {
  propose: (query) => referencesOf(query).map(({ kind, person }) => [person, kind === 'named' ? 0.2 : 1]),
  features: [
    {
      names: [...KINDS],
      kind: 'references',
      of(query) {
        const byPerson = groupBy(referencesOf(query), ({ person }) => person);
        return (person) => {
          const own = byPerson.get(person);
          return own ? KINDS.map((name) => Number(own.some(({ kind }) => kind === name))) : UNMENTIONED;
        };
      },
    },
  ],
  reasons(query, person) {
    const { ids, fixers } = query.facts;
    const isAddressed = referencesOf(query).some((each) => each.person === person && each.kind === 'addressed');
    const fixed = [...new Set(citedBugs(query))].flatMap((bug) => (fixers[bug] === person ? ids[bug] : []));
    return [
      { text: 'Is mentioned in the report', bugs: [], weight: Number(isAddressed) },
      { text: `Fixed ${counted(fixed.length, 'bug')} that the report cites`, bugs: fixed, weight: fixed.length },
    ];
  },
  heat(query, { favouredBy, partOf }, heatmap) {
    const people = favouredBy('references');
    const spans = referencesOf(query).flatMap(({ person, span }) => (people.includes(person) ? span : []));
    return heatmap.scaled(heatmap.over(spans), partOf('references'));
  },
};
