import { addTo } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { DAY } from '../../../shared/time';
import { Best, countBelow } from '../../search';
import type { Corpus } from '../../text/corpus';
import type { TermVector } from '../../text/text-index';
import { GONE_AFTER } from '../team';
import { JuryPool } from './juries';
import { type Deed, Ledger, NOBODY, type Scope, type Stream } from './ledger';
import { LEXICONS } from './lexicons';
import { type Reference, ReferenceFinder } from './references';
import { GROUP_SIGNALS, JURY_SIGNALS, SIGNALS } from './signals';
import { daysBetween, fadeTable, Tally } from './tally';
import { WordModel } from './word-model';

export const MOST_CANDIDATES = 40;
const MOST_EVENTS = 300;
const FAINTEST = 0.004;

/** All that was known about one report at one time. It holds until the next is gathered. */
export interface Dossier {
  report: Report;
  time: number;
  reporter: number;
  /** Everyone but the reporter who could plausibly fix it. */
  candidates: number[];
  ledger: Ledger;
  tally: Tally;
  vector: TermVector;
  juries: Best[];
  /** For each lexicon, by class. */
  wordScores: ((person: number) => number)[];
  references: Reference[];
  /** Each person's features that owe nothing to the report. They are shared by all the dossiers of one moment. */
  activity: Map<number, number[]>;
  /** By person: fixes of the bugs that the reporter commented on, and reports that the reporter fixed. */
  ties: { discussed: Map<number, number>; helped: Map<number, number> };
}

export function voteOf(similarity: number): number {
  return 9 * similarity * similarity;
}

/** Gathers evidence on a report as of any time, provided that times are asked for in order. */
export class Evidence {
  readonly ledger: Ledger;
  /** One for each lexicon. */
  readonly words: WordModel[];
  private readonly references: ReferenceFinder;
  private readonly tally = new Tally();
  private readonly juries: JuryPool;
  private moment = { time: Number.NaN, assumptions: 0, activity: new Map<number, number[]>() };

  constructor(readonly corpus: Corpus) {
    this.ledger = new Ledger(corpus.bugs);
    this.words = LEXICONS.map(
      ({ eventsOf, learningRate, warmUp }) =>
        new WordModel(
          corpus.bugs.flatMap((_, bug) => eventsOf(this.ledger, bug)),
          corpus.index,
          learningRate,
          warmUp,
        ),
    );
    this.references = new ReferenceFinder(this.ledger, corpus.positions);
    this.juries = new JuryPool(this.ledger);
  }

  gather(report: Report, time: number): Dossier {
    const { ledger, tally, corpus } = this;
    const reporter = ledger.personOf(report.reporter);
    const itself = corpus.positions.get(report.id) ?? -1;
    const known = countBelow(corpus.index.filedAt, time);
    const vector = corpus.index.vectorOf(report, known);
    tally.clear(ledger.logins.length);
    this.tallyGroups(report, time, itself);
    const cosines = corpus.index.search(vector, known);
    if (itself >= 0 && itself < known) cosines[itself] = 0;
    const juries = this.juries.seat(report, cosines, time);
    JURY_SIGNALS.forEach(({ jury, deed }, n) => {
      const { items, scores } = juries[jury];
      for (let seat = 0; seat < items.length; seat++) {
        for (const { person, at } of ledger.eventsOf(items[seat], deed))
          if (at < time) tally.add(person, GROUP_SIGNALS.length + n, voteOf(scores[seat]));
      }
    });
    tally.sumUp(reporter);
    const references = this.references.find(report, time);
    for (const words of this.words) words.advanceTo(time);
    const candidates = this.shortlist(references, reporter, time);
    const wordScores = this.words.map((words) => words.score(vector, time));
    const { assumptions } = ledger;
    if (this.moment.time !== time || this.moment.assumptions !== assumptions)
      this.moment = { time, assumptions, activity: new Map() };
    return {
      report,
      time,
      reporter,
      candidates,
      ledger,
      tally,
      vector,
      juries,
      wordScores,
      references,
      activity: this.moment.activity,
      ties: this.tiesOf(reporter, time),
    };
  }

  private tallyGroups(report: Report, time: number, itself: number): void {
    const { tally } = this;
    const scopes: Partial<Record<Scope, (deed: Deed) => Stream>> = {};
    for (let signal = 0; signal < GROUP_SIGNALS.length; signal++) {
      const { scope, deed, halfLife } = GROUP_SIGNALS[signal];
      scopes[scope] ??= this.ledger.streamsIn(scope, report);
      const { bugs, people, times } = scopes[scope](deed);
      const fade = fadeTable(halfLife);
      const end = countBelow(times, time);
      for (let n = end - 1; n >= 0 && n >= end - MOST_EVENTS; n--) {
        const weight = fade[daysBetween(times[n], time)];
        if (weight < FAINTEST) break;
        if (bugs[n] !== itself) tally.add(people[n], signal, weight);
      }
    }
  }

  /** A rough first ranking, by all the signals alike, picks whom the learned one will look at. */
  private shortlist(references: Reference[], reporter: number, time: number): number[] {
    const { tally, ledger } = this;
    const pointedAt = new Map<number, number>();
    for (const { kind, person } of references) {
      if (kind !== 'named') tally.rowOf(person);
      pointedAt.set(person, Math.max(pointedAt.get(person) ?? 0, kind === 'named' ? 0.2 : 1));
    }
    const { people, amounts, totals } = tally;
    const worth = totals.map((total, signal) => (SIGNALS[signal].deed === 'report' ? 0.3 : 1) / (total + 0.3));
    const best = new Best(MOST_CANDIDATES);
    for (let n = 0; n < people.length; n++) {
      let score = pointedAt.get(people[n]) ?? 0;
      for (let signal = 0; signal < worth.length; signal++) score += amounts[n * worth.length + signal] * worth[signal];
      if (people[n] === reporter || score <= best.floor) continue;
      const idleFor = (deed: Deed): number => time - lastBefore(ledger.timeline(people[n], deed), time);
      const sinceFix = idleFor('fix');
      if (sinceFix > GONE_AFTER && idleFor('comment') > GONE_AFTER && idleFor('report') > GONE_AFTER) continue;
      best.offer(people[n], score * (sinceFix < 180 * DAY ? 1 : Number.isFinite(sinceFix) ? 0.35 : 0.15));
    }
    return best.items;
  }

  private tiesOf(reporter: number, time: number): Dossier['ties'] {
    const { ledger } = this;
    const fade = fadeTable(90);
    const tiesBy = (deed: Deed, otherParty: (bug: number) => number): Map<number, number> => {
      const ties = new Map<number, number>();
      if (reporter === NOBODY) return ties;
      const { bugs, times } = ledger.timeline(reporter, deed);
      const end = countBelow(times, time);
      for (let n = Math.max(0, end - 100); n < end; n++)
        addTo(ties, otherParty(bugs[n]), fade[daysBetween(times[n], time)]);
      return ties;
    };
    return {
      discussed: tiesBy('comment', (bug) => (ledger.fixedAt[bug] < time ? ledger.fixers[bug] : ledger.reporters[bug])),
      helped: tiesBy('handover', (bug) => ledger.reporters[bug]),
    };
  }
}

export function lastBefore({ times }: Stream, time: number): number {
  const count = countBelow(times, time);
  return count > 0 ? times[count - 1] : Number.NEGATIVE_INFINITY;
}
