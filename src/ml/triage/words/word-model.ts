import { DAY } from '../../../shared/time';
import type { TermVector, TextIndex } from '../../text/text-index';
import { type Event, NOBODY } from '../activity-log';
import { WordWeights } from './word-weights';

const WEIGHT_HALF_LIFE = 720 * DAY;
const ACTIVITY_DECAY = 1 - 1 / 200;
const SMALLEST_ERROR = 0.03;

/** Weights are held as of one time, and fade from it. The limit keeps a wild date from overflowing them. */
const ORIGIN = Date.UTC(2020, 0);
const MOST_HALVINGS = 60;

/**
 * A softmax regression from a bug's words to the person in an event, learnt one event at a time in
 * the order that they happened. It starts from how busy each person is, so a weight says what a word adds to that.
 */
export class WordModel {
  /** Only people with an event have weights, and they are few among all. */
  private readonly places: Int32Array;
  private readonly weights: WordWeights;
  private readonly events: Event[];
  private readonly activity: Float64Array;
  private readonly active: number[] = [];
  /** Room for a number for each person. */
  private readonly odds: Float64Array;
  private learnt = 0;

  constructor(
    events: Event[],
    private readonly index: TextIndex,
    private readonly learningRate: number,
    warmUp = 0,
  ) {
    events.sort((a, b) => a.at - b.at);
    const seen = new Int32Array(events.reduce((most, { person }) => Math.max(most, person + 1), 0));
    this.events = events.filter(({ person }) => seen[person]++ >= warmUp);
    const uses = new Int32Array(index.termCount);
    this.places = new Int32Array(seen.length).fill(NOBODY);
    let people = 0;
    for (const { bug, person } of this.events) {
      if (this.places[person] === NOBODY) this.places[person] = people++;
      for (const term of index.vectors[bug].terms) uses[term]++;
    }
    this.weights = new WordWeights(uses, people);
    this.activity = new Float64Array(people);
    this.odds = new Float64Array(people);
  }

  /** Learns every event before `time`. Time only moves forward. */
  advanceTo(time: number): void {
    for (; this.events[this.learnt]?.at < time; this.learnt++) this.learn(this.events[this.learnt]);
  }

  weightOf(term: number, person: number, time: number): number {
    const place = this.placeOf(person);
    return place === NOBODY ? 0 : this.weights.valueAt(term, place) * fadingAt(time);
  }

  /** Gives what the words add to a person's log-odds. It holds until the model is next used. */
  score(vector: TermVector, time: number): (person: number) => number {
    const fading = fadingAt(time);
    const scores = this.odds.fill(Number.NaN);
    this.weights.read(vector);
    return (person) => {
      const place = this.placeOf(person);
      if (place === NOBODY) return 0;
      if (Number.isNaN(scores[place])) scores[place] = fading * this.weights.scoreOf(place);
      return scores[place];
    };
  }

  /** Bounds are checked, because reading past the end makes V8 recompile the caller each time. */
  private placeOf(person: number): number {
    return person >= 0 && person < this.places.length ? this.places[person] : NOBODY;
  }

  private learn({ bug, person, at }: Event): void {
    const { activity, active, odds, weights } = this;
    const answer = this.places[person];
    const vector = this.index.vectors[bug];
    const fading = fadingAt(at);
    if (activity[answer] === 0) active.push(answer);
    weights.read(vector);
    weights.scoreAll(active, odds);
    let total = 0;
    for (let n = 0; n < active.length; n++) {
      const score = fading * odds[n];
      odds[n] = (activity[active[n]] + 0.02) * (score === 0 ? 1 : Math.exp(Math.min(50, score)));
      total += odds[n];
    }
    let kept = 0;
    for (let n = 0; n < active.length; n++) {
      const place = active[n];
      const truth = place === answer ? 1 : 0;
      const error = truth - odds[n] / total;
      if (Math.abs(error) > SMALLEST_ERROR) weights.move(place, vector, (this.learningRate * error) / fading);
      const next = activity[place] * ACTIVITY_DECAY + truth;
      activity[place] = next > 1e-3 ? next : 0;
      if (next > 1e-3) active[kept++] = place;
    }
    active.length = kept;
  }
}

function fadingAt(time: number): number {
  return 2 ** Math.max(-MOST_HALVINGS, Math.min(MOST_HALVINGS, (ORIGIN - time) / WEIGHT_HALF_LIFE));
}
