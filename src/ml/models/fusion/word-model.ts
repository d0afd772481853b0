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
  private readonly rows: (Row | undefined)[];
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
    // Filled, because an array that is written here and there becomes a slow dictionary.
    this.rows = new Array(index.termCount).fill(undefined);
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
    const row = this.rows[term];
    return row ? (row.weights[row.people.indexOf(person)] ?? 0) * fading(row, time) : 0;
  }

  /** What the words add to each person's log-odds. It holds until the next call, and may be short of people. */
  score(vector: TermVector, time: number): Float64Array {
    this.addScores(vector, time, this.scores.fill(0));
    return this.scores;
  }

  private addScores({ terms, weights }: TermVector, time: number, scores: Float64Array): void {
    for (let t = 0; t < terms.length; t++) {
      const row = this.rows[terms[t]];
      if (!row) continue;
      const { people, weights: own } = row;
      const scale = weights[t] * fading(row, time);
      for (let n = 0; n < people.length; n++) scores[people[n]] += scale * own[n];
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
    const { errors, lastRow } = this;
    const mistaken = this.findErrors(event);
    const { terms, weights } = this.index.vectors[event.bug];
    for (let t = 0; t < terms.length; t++) {
      const row = this.rows[terms[t]] ?? { people: [], weights: [], at: event.at };
      this.rows[terms[t]] = row;
      const { people, weights: own } = row;
      // A row's weights are held as of its own time, so an update is scaled up to that time.
      const step = (this.learningRate * weights[t]) / fading(row, event.at);
      const stamp = ++this.rowsUpdated;
      let missing = mistaken.length;
      // Those who work now joined the row last.
      for (let n = people.length - 1; n >= 0 && missing > 0; n--) {
        if (errors[people[n]] === 0) continue;
        own[n] += step * errors[people[n]];
        lastRow[people[n]] = stamp;
        missing--;
      }
      for (let n = 0; n < mistaken.length && missing > 0; n++) {
        if (lastRow[mistaken[n]] === stamp) continue;
        people.push(mistaken[n]);
        own.push(step * errors[mistaken[n]]);
      }
    }
    for (const person of mistaken) errors[person] = 0;
  }
}

function fading(row: Row, time: number): number {
  return Math.exp(((row.at - time) * Math.LN2) / WEIGHT_HALF_LIFE);
}
