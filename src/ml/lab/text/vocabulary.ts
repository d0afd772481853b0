import { addTo, largestFirst } from '../../../shared/collections';

export class Vocabulary {
  private readonly ids: Map<string, number>;

  constructor(readonly terms: string[]) {
    this.ids = new Map(terms.map((term, id) => [term, id]));
  }

  /** The commonest terms of the documents, leaving out those that only one document has. */
  static of(documents: string[][], limit: number): Vocabulary {
    const documentCounts = new Map<string, number>();
    for (const terms of documents) for (const term of new Set(terms)) addTo(documentCounts, term);
    const repeated = largestFirst(documentCounts).filter(([, count]) => count > 1);
    return new Vocabulary(repeated.slice(0, limit).map(([term]) => term));
  }

  get size(): number {
    return this.terms.length;
  }

  has(term: string): boolean {
    return this.ids.has(term);
  }

  /** Unknown terms are dropped. */
  encode(terms: string[]): Int32Array {
    return Int32Array.from(terms.map((term) => this.ids.get(term)).filter((id) => id !== undefined));
  }
}
