import { DAY } from '../../../shared/time';
import type { TermVector, TextIndex } from '../../text/text-index';
import type { Event } from './ledger';

const WEIGHT_HALF_LIFE = 720 * DAY;
const ACTIVITY_DECAY = 1 - 1 / 200;
const SMALLEST_ERROR = 0.03;

interface Row {
  people: number[];
  weights: number[];
  at: number;
}

/**
 * A softmax regression from a bug's words to the person in an event, learnt one event at a time in
 * the order that they happened. It starts from how busy each person is, so a weight says what a word adds to that.
 */
export class WordModel {
  private readonly rows: (Row | undefined)[] = [];
  private readonly scores: Float64Array;
  private readonly activity: Float64Array;
  private active: number[] = [];
  private learnt = 0;

  constructor(
    private readonly events: Event[],
    private readonly index: TextIndex,
    private readonly learningRate: number,
  ) {
    events.sort((a, b) => a.at - b.at);
    const people = events.reduce((most, { person }) => Math.max(most, person + 1), 0);
    this.scores = new Float64Array(people);
    this.activity = new Float64Array(people);
  }

  /** Learns every event before `time`. Time only moves forward. */
  advanceTo(time: number): void {
    for (; this.events[this.learnt]?.at < time; this.learnt++) this.learn(this.events[this.learnt]);
  }

  weightOf(term: number, person: number, time: number): number {
    const row = this.rows[term];
    return row ? (row.weights[row.people.indexOf(person)] ?? 0) * fading(row, time) : 0;
  }

  /** What the words add to each person's log-odds. It holds until the next call, and may be short of people. */
  score({ terms, weights }: TermVector, time: number): Float64Array {
    const { scores } = this;
    scores.fill(0);
    for (let t = 0; t < terms.length; t++) {
      const row = this.rows[terms[t]];
      if (!row) continue;
      const scale = weights[t] * fading(row, time);
      for (let n = 0; n < row.people.length; n++) scores[row.people[n]] += scale * row.weights[n];
    }
    return scores;
  }

  private learn({ bug, person: answer, at }: Event): void {
    const vector = this.index.vectors[bug];
    const scores = this.score(vector, at);
    const { activity } = this;
    if (activity[answer] === 0) this.active.push(answer);
    let total = 0;
    for (const person of this.active) {
      scores[person] = (activity[person] + 0.02) * Math.exp(Math.min(50, scores[person]));
      total += scores[person];
    }
    const errors: { person: number; error: number }[] = [];
    for (const person of this.active) {
      const error = Number(person === answer) - scores[person] / total;
      if (Math.abs(error) > SMALLEST_ERROR) errors.push({ person, error });
      const next = activity[person] * ACTIVITY_DECAY + Number(person === answer);
      activity[person] = next > 1e-3 ? next : 0;
    }
    this.active = this.active.filter((person) => activity[person] > 0);
    for (let t = 0; t < vector.terms.length; t++) {
      const row = this.rows[vector.terms[t]] ?? { people: [], weights: [], at };
      this.rows[vector.terms[t]] = row;
      // A row's weights are held as of its own time, so an update is scaled up to that time.
      const step = (this.learningRate * vector.weights[t]) / fading(row, at);
      for (const { person, error } of errors) {
        const n = row.people.indexOf(person);
        if (n >= 0) row.weights[n] += step * error;
        else {
          row.people.push(person);
          row.weights.push(step * error);
        }
      }
    }
  }
}

function fading(row: Row, time: number): number {
  return Math.exp(((row.at - time) * Math.LN2) / WEIGHT_HALF_LIFE);
}
