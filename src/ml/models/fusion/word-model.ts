import { DAY } from '../../../shared/time';
import type { TermVector, TextIndex } from '../../text/text-index';
import { type Ledger, NOBODY } from './ledger';

const LEARNING_RATE = Number(process.env.LR ?? 3);
const WEIGHT_HALF_LIFE = Number(process.env.WH ?? 720) * DAY;
const ACTIVITY_DECAY = 1 - 1 / Number(process.env.AD ?? 200);
const SMALLEST_ERROR = 0.03;

interface Row {
  people: number[];
  weights: number[];
  at: number;
}

/**
 * A softmax regression from words to fixers that learns one fix at a time, in the order that they
 * happened. It starts from how busy each person is, so a weight says what a word adds to that.
 */
export class WordModel {
  private readonly rows = new Map<number, Row>();
  private readonly activity = new Map<number, number>();
  private readonly order: number[];
  private learnt = 0;
  private scores = new Float64Array(0);

  constructor(
    private readonly ledger: Ledger,
    private readonly index: TextIndex,
  ) {
    const { fixers, fixedAt } = ledger;
    this.order = [...fixers.keys()].filter((bug) => fixers[bug] !== NOBODY).sort((a, b) => fixedAt[a] - fixedAt[b]);
  }

  /** Learns every fix made before `time`. Time only moves forward. */
  advanceTo(time: number): void {
    const { fixers, fixedAt } = this.ledger;
    for (; fixedAt[this.order[this.learnt]] < time; this.learnt++) {
      const bug = this.order[this.learnt];
      this.learn(this.index.vectors[bug], fixers[bug], fixedAt[bug]);
    }
  }

  weightOf(term: number, person: number, time: number): number {
    const row = this.rows.get(term);
    return row ? (row.weights[row.people.indexOf(person)] ?? 0) * fading(row, time) : 0;
  }

  /** What the words add to each person's log-odds. Valid until the next call. */
  score({ terms, weights }: TermVector, time: number): Float64Array {
    if (this.scores.length < this.ledger.logins.length) this.scores = new Float64Array(this.ledger.logins.length + 64);
    const { scores } = this;
    scores.fill(0);
    for (let t = 0; t < terms.length; t++) {
      const row = this.rows.get(terms[t]);
      if (!row) continue;
      const scale = weights[t] * fading(row, time);
      for (let n = 0; n < row.people.length; n++) scores[row.people[n]] += scale * row.weights[n];
    }
    return scores;
  }

  private learn(vector: TermVector, fixer: number, time: number): void {
    const scores = this.score(vector, time);
    const { activity } = this;
    if (!activity.has(fixer)) activity.set(fixer, 0.3);
    let total = 0;
    for (const [person, fixes] of activity) {
      scores[person] = (fixes + 0.02) * Math.exp(Math.min(50, scores[person]));
      total += scores[person];
    }
    const errors: [number, number][] = [];
    for (const [person, fixes] of activity) {
      const error = Number(person === fixer) - scores[person] / total;
      if (Math.abs(error) > SMALLEST_ERROR) errors.push([person, error]);
      const next = fixes * ACTIVITY_DECAY + Number(person === fixer);
      if (next > 1e-4) activity.set(person, next);
      else activity.delete(person);
    }
    vector.terms.forEach((term, t) => {
      const row = this.rows.get(term) ?? { people: [], weights: [], at: time };
      this.rows.set(term, row);
      const fade = fading(row, time);
      for (let n = 0; n < row.weights.length; n++) row.weights[n] *= fade;
      row.at = time;
      for (const [person, error] of errors) {
        let n = row.people.indexOf(person);
        if (n < 0) n = row.people.push(person) - 1;
        row.weights[n] = (row.weights[n] ?? 0) + LEARNING_RATE * error * vector.weights[t];
      }
    });
  }
}

function fading(row: Row, time: number): number {
  return 2 ** ((row.at - time) / WEIGHT_HALF_LIFE);
}
