import { getOrCreate } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import type { Span } from '../../../shared/ranking';
import type { Deed, Ledger } from './ledger';

export type ReferenceKind = 'named' | 'addressed' | 'citedFixer' | 'citedVoice';

/** A place in the report that points at a person, by their name or through a bug that they worked on. */
export interface Reference {
  kind: ReferenceKind;
  person: number;
  span: Span;
}

const SEARCHED_CHARACTERS = 2500;
const NAME = /[A-Za-zÀ-ž][\wÀ-ž]{2,}/g;
const CITATION = /\b([A-Z][A-Z\d]+-)(\d{1,8})\b|(?:\b[Bb]ug|\b[Ii]ssues?|#|\bid=)[ /#]{0,2}(\d{1,8})\b/g;
const CITED_DEEDS: [Deed, ReferenceKind][] = [
  ['fix', 'citedFixer'],
  ['hold', 'citedFixer'],
  ['comment', 'citedVoice'],
  ['report', 'citedVoice'],
];

export class ReferenceFinder {
  private readonly byName = new Map<string, number[]>();

  constructor(
    private readonly ledger: Ledger,
    private readonly positions: Map<string, number>,
  ) {
    ledger.logins.forEach((login, person) => {
      const [local] = login.toLowerCase().split('@');
      for (const name of new Set([local, ...local.split(/[^\p{L}]+/u).slice(0, 2)]))
        getOrCreate(this.byName, name, () => []).push(person);
    });
  }

  /** Only what happened before `time` is followed. */
  find(report: Report, time: number): Reference[] {
    const references: Reference[] = [];
    for (const field of ['summary', 'description'] as const) {
      const text = report[field].slice(0, SEARCHED_CHARACTERS);
      const spanOf = (match: RegExpExecArray): Span => ({
        field,
        start: match.index,
        end: match.index + match[0].length,
      });
      for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
        const people = this.byName.get(match[0].toLowerCase());
        if (!people) continue;
        const kind = ['@', '~'].includes(text[match.index - 1]) ? 'addressed' : 'named';
        for (const person of people) references.push({ kind, person, span: spanOf(match) });
      }
      for (const match of text.matchAll(CITATION)) {
        const bug = this.positions.get(match[0]) ?? this.positions.get(match[2] ?? match[3]);
        if (bug === undefined || this.ledger.bugs[bug].id === report.id) continue;
        for (const [deed, kind] of CITED_DEEDS) {
          for (const { person, at } of this.ledger.eventsOf(bug, deed))
            if (at < time) references.push({ kind, person, span: spanOf(match) });
        }
      }
    }
    return references;
  }
}
