import { addTo, getOrCreate, sum } from '../../../shared/collections';
import type { Explanation, Span, WeightedSpan } from '../../../shared/ranking';
import { linesOf } from '../../text/layout';
import { titleTag, visitTerms } from '../../text/terms';
import { type Dossier, type Evidence, voteOf } from './evidence';
import { LEXICONS } from './lexicons';
import { JURIES } from './signals';

/** How a piece of a score is divided among a report's spans, before scaling. */
export type Spread = Map<Span, number>;

/** Traces each kind of text evidence back to the places in the report that it came from. */
export class WordShares {
  readonly cutAt: number | null;
  private readonly spans = new Set<Span>();
  private readonly occurrences = new Map<number, Spread>();

  constructor(
    private readonly evidence: Evidence,
    private readonly dossier: Dossier,
  ) {
    const { reader } = evidence.corpus.index;
    this.cutAt = visitTerms(dossier.report, reader.templateLines, (term, weight, span, partner) => {
      this.spans.add(span);
      const places = getOrCreate(this.occurrences, reader.idOf(term) ?? -1, () => new Map());
      for (const place of partner ? [span, partner] : [span]) addTo(places, place, weight);
    });
  }

  /** What each word adds to the word models' scores for the person, beyond what it adds for their rivals. `slopes` weigh the models. */
  ofWordModels(person: number, rivals: number[], slopes: number[]): Spread {
    const { time, reporter } = this.dossier;
    const weightFor = (term: number, who: number): number =>
      sum(
        LEXICONS.map(
          ({ classOf }, n) => slopes[n] * this.evidence.words[n].weightOf(term, classOf(who, reporter), time),
        ),
      );
    return this.overSpans(
      (term) =>
        weightFor(term, person) - sum(rivals.map((rival) => weightFor(term, rival))) / Math.max(1, rivals.length),
    );
  }

  /** What each word adds to the votes of the similar bugs that speak for any of these people. */
  ofSimilarBugs(people: number[]): Spread {
    const { ledger, corpus } = this.evidence;
    const pull = new Map<number, number>();
    this.dossier.juries.forEach(({ items, scores }, jury) => {
      items.forEach((bug, seat) => {
        if (
          !JURIES[jury].deeds.some((deed) => ledger.eventsOf(bug, deed).some(({ person }) => people.includes(person)))
        )
          return;
        const { terms, weights } = corpus.index.vectors[bug];
        for (const [n, term] of terms.entries()) addTo(pull, term, (weights[n] * voteOf(scores[seat])) / scores[seat]);
      });
    });
    return this.overSpans((term) => pull.get(term) ?? 0);
  }

  ofTag(): Spread {
    return this.evenlyOver([{ field: 'summary', start: 0, end: titleTag(this.dossier.report.summary)?.end ?? 0 }]);
  }

  ofReferences(people: number[]): Spread {
    return this.evenlyOver(
      this.dossier.references.filter(({ person }) => people.includes(person)).map(({ span }) => span),
    );
  }

  /** Every span read, with the sum of its weights in the spreads. */
  tokens(spreads: Spread[]): WeightedSpan[] {
    return Array.from(this.spans, (span) => ({ ...span, weight: sum(spreads.map((spread) => spread.get(span) ?? 0)) }));
  }

  /** Gives `total` to a spread's spans in proportion. Evidence that no span accounts for goes to all alike. */
  scaled(spread: Spread, total: number): Spread {
    const whole = sum(spread.values());
    if (whole > 0) return new Map(Array.from(spread, ([span, share]) => [span, (total * share) / whole]));
    return new Map(Array.from(this.spans, (span) => [span, total / this.spans.size]));
  }

  /** Runs of template lines, joined. */
  templates(): Explanation['templates'] {
    const runs: Span[] = [];
    let isInRun = false;
    for (const { start, end, kind } of linesOf(
      this.dossier.report.description,
      this.evidence.corpus.index.reader.templateLines,
    )) {
      if (kind === 'template' && isInRun) runs[runs.length - 1].end = end;
      else if (kind === 'template') runs.push({ field: 'description', start, end });
      isInRun = kind === 'template';
    }
    return runs;
  }

  private overSpans(valueFor: (term: number) => number): Spread {
    const spread: Spread = new Map();
    const { terms, weights } = this.dossier.vector;
    terms.forEach((term, n) => {
      for (const [span, share] of this.scaled(this.occurrences.get(term) ?? new Map(), weights[n] * valueFor(term)))
        addTo(spread, span, share);
    });
    return spread;
  }

  private evenlyOver(ranges: Span[]): Spread {
    const touches = (span: Span): boolean =>
      ranges.some(({ field, start, end }) => field === span.field && start < span.end && span.start < end);
    return new Map([...this.spans].filter(touches).map((span) => [span, 1]));
  }
}
