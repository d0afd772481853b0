import { DAY } from '../../../shared/time';
import type { TermVector, TextIndex } from '../../text/text-index';
import { GrowingRows } from './growing-rows';
import type { Event } from './ledger';

const WEIGHT_HALF_LIFE = 720 * DAY;
const ACTIVITY_DECAY = 1 - 1 / 200;
const SMALLEST_ERROR = 0.03;

/** Weights are held as of the middle event. No fading is steeper than this many halvings, so a wild date overflows nothing. */
const MOST_HALVINGS = 200;

/**
 * A softmax regression from a bug's words to the person in an event, learnt one event at a time in
 * the order that they happened. It starts from how busy each person is, so a weight says what a word adds to that.
 */
export class WordModel {
  /** By term, the weights of the people that it has any for. */
  private readonly rows: GrowingRows;
  private readonly origin: number;
  private readonly scores: Float64Array;
  private readonly activity: Float64Array;
  private readonly active: number[] = [];
  /** By person: their error on the event being learnt, and the last row seen to hold them. */
  private readonly errors: Float64Array;
  private readonly lastRow: Int32Array;
  private rowsUpdated = 0;
  private readonly events: Event[];
  private learnt = 0;

  constructor(
    events: Event[],
    private readonly index: TextIndex,
    private readonly learningRate: number,
    warmUp = 0,
  ) {
    events.sort((a, b) => a.at - b.at);
    const people = events.reduce((most, { person }) => Math.max(most, person + 1), 0);
    const seen = new Int32Array(people);
    this.events = events.filter(({ person }) => seen[person]++ >= warmUp);
    this.rows = new GrowingRows(index.termCount);
    this.origin = this.events[this.events.length >> 1]?.at ?? 0;
    this.scores = new Float64Array(people);
    this.activity = new Float64Array(people);
    this.errors = new Float64Array(people);
    this.lastRow = new Int32Array(people);
  }

  /** Learns every event before `time`. Time only moves forward. */
  advanceTo(time: number): void {
    for (; this.events[this.learnt]?.at < time; this.learnt++) this.learn(this.events[this.learnt]);
  }

  weightOf(term: number, person: number, time: number): number {
    return this.rows.valueAt(term, person) * this.fading(time);
  }

  /** What the words add to each person's log-odds. It holds until the next call, and may be short of people. */
  score(vector: TermVector, time: number): Float64Array {
    this.addScores(vector, time, this.scores.fill(0));
    return this.scores;
  }

  private fading(time: number): number {
    return 2 ** Math.max(-MOST_HALVINGS, Math.min(MOST_HALVINGS, (this.origin - time) / WEIGHT_HALF_LIFE));
  }

  private addScores({ terms, weights }: TermVector, time: number, scores: Float64Array): void {
    const { starts, lengths, columns, values } = this.rows;
    const fading = this.fading(time);
    for (let t = 0; t < terms.length; t++) {
      const scale = weights[t] * fading;
      for (let n = starts[terms[t]], end = n + lengths[terms[t]]; n < end; n++) scores[columns[n]] += scale * values[n];
    }
  }

  /** Fills `errors` for those whose chance was far enough off, and lists them. */
  private findErrors({ bug, person: answer, at }: Event): number[] {
    const { activity, active, scores, errors } = this;
    if (activity[answer] === 0) active.push(answer);
    // Only the active are read, and they are few among all the people.
    for (let n = 0; n < active.length; n++) scores[active[n]] = 0;
    this.addScores(this.index.vectors[bug], at, scores);
    let total = 0;
    for (let n = 0; n < active.length; n++) {
      const score = scores[active[n]];
      scores[active[n]] = (activity[active[n]] + 0.02) * (score === 0 ? 1 : Math.exp(Math.min(50, score)));
      total += scores[active[n]];
    }
    const mistaken: number[] = [];
    let kept = 0;
    for (let n = 0; n < active.length; n++) {
      const person = active[n];
      const truth = person === answer ? 1 : 0;
      const error = truth - scores[person] / total;
      if (Math.abs(error) > SMALLEST_ERROR) {
        errors[person] = error;
        mistaken.push(person);
      }
      const next = activity[person] * ACTIVITY_DECAY + truth;
      activity[person] = next > 1e-3 ? next : 0;
      if (next > 1e-3) active[kept++] = person;
    }
    active.length = kept;
    return mistaken;
  }

  private learn(event: Event): void {
    const { errors, lastRow, rows } = this;
    const mistaken = this.findErrors(event);
    const { terms, weights } = this.index.vectors[event.bug];
    const rate = this.learningRate / this.fading(event.at);
    for (let t = 0; t < terms.length; t++) {
      const { columns, values } = rows;
      const step = rate * weights[t];
      const stamp = ++this.rowsUpdated;
      let missing = mistaken.length;
      // Those who work now joined the row last.
      for (let start = rows.starts[terms[t]], n = start + rows.lengths[terms[t]] - 1; n >= start && missing > 0; n--) {
        if (errors[columns[n]] === 0) continue;
        values[n] += step * errors[columns[n]];
        lastRow[columns[n]] = stamp;
        missing--;
      }
      for (let n = 0; n < mistaken.length && missing > 0; n++)
        if (lastRow[mistaken[n]] !== stamp) rows.append(terms[t], mistaken[n], step * errors[mistaken[n]]);
    }
    for (const person of mistaken) errors[person] = 0;
  }
}
