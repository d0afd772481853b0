import { DAY } from '../../../shared/time';
import { NONE } from '../../numbering';
import { countBelow, grown } from '../../search';
import type { TermVector, TextIndex } from '../../text/text-index';
import type { Events } from '../past/events';
import { type WeightsState, WordWeights } from './word-weights';

const WEIGHT_HALF_LIFE = 720 * DAY;
const ACTIVITY_DECAY = 1 - 1 / 200;
/** A class that has faded below this is no longer weighed against the answer. */
const LEAST_ACTIVITY = 0.03;
const SMALLEST_ERROR = 0.03;

/** Weights are held as of one time, and fade from it. The limit keeps a wild date from overflowing them. */
const ORIGIN = Date.UTC(2020, 0);
const MOST_HALVINGS = 60;

/** Room for the classes that first appear after the model is stored. */
const SPARE_PLACES = { fewest: 8, share: 0.05 };
/** What was learnt cannot be unlearnt, so only this share of the past may since have changed, as by a reopening. */
const MOST_DRIFT = 0.01;

interface Settings {
  learningRate: number;
  /** A class's first few events are passed over. Most reporters come once, and would make up most of the weights. */
  warmUp?: number;
}

export interface WordModelState {
  until: number;
  /** By class: how many of its events have been met, and the place of its weights. */
  counts: Int32Array;
  places: Int32Array;
  /** By place. */
  activity: Float64Array;
  active: number[];
  weights: WeightsState;
}

function countsIn(values: Int32Array, earlier: Int32Array = new Int32Array(0)): Int32Array {
  let classes = earlier.length;
  for (let n = 0; n < values.length; n++) if (values[n] >= classes) classes = values[n] + 1;
  const counts = grown(earlier, classes);
  for (let n = 0; n < values.length; n++) counts[values[n]]++;
  return counts;
}

/**
 * A softmax regression from a bug's words to the class in an event, such as a person, learnt one event at a time in
 * the order that they happened. It starts from how common each class is, so a weight says what a word adds to that.
 */
export class WordModel {
  private readonly counts: Int32Array;
  private readonly places: Int32Array;
  private readonly weights: WordWeights;
  private readonly activity: Float64Array;
  private readonly active: number[];
  /** Room for a number for each place. */
  private readonly odds: Float64Array;
  private readonly learningRate: number;
  private readonly warmUp: number;
  private placesUsed: number;
  private learnt: number;

  /** It goes on from `stored`, which it takes over, if that learnt much the same events. Otherwise it starts afresh. */
  constructor(
    private readonly events: Events,
    private readonly index: TextIndex,
    { learningRate, warmUp = 0 }: Settings,
    stored?: WordModelState,
  ) {
    this.learningRate = learningRate;
    this.warmUp = warmUp;
    const totals = countsIn(events.values);
    const state = stored && this.canResume(stored) ? stored : this.blankState(totals);
    const classes = Math.max(totals.length, state.counts.length);
    this.counts = grown(state.counts, classes);
    this.places = grown(state.places, classes, NONE);
    this.placesUsed = this.placesFor(this.counts);
    this.learnt = countBelow(events.times, state.until);
    this.weights = new WordWeights(index.termCount, state.weights);
    [this.activity, this.active] = [state.activity, state.active];
    this.odds = new Float64Array(this.activity.length);
  }

  /** Learns up to a time, and gives all that a later model needs to go on from there. */
  stateAt(until: number): WordModelState {
    this.advanceTo(until);
    const { counts, places, activity, active } = this;
    return { until, counts, places, weights: this.weights.state(), activity, active };
  }

  /** Learns every event before `time`, and says whether there was one. Time only moves forward. */
  advanceTo(time: number): boolean {
    const { learnt } = this;
    const { bugs, values, times } = this.events;
    for (; this.learnt < times.length && times[this.learnt] < time; this.learnt++) {
      const value = values[this.learnt];
      if (this.counts[value]++ < this.warmUp) continue;
      if (this.places[value] === NONE) this.places[value] = this.placesUsed++;
      this.learn(bugs[this.learnt], this.places[value], times[this.learnt]);
    }
    return this.learnt > learnt;
  }

  weightOf(term: number, value: number, time: number): number {
    const place = this.placeOf(value);
    return place === NONE ? 0 : this.weights.valueAt(term, place) * fadingAt(time);
  }

  /** Gives what the words add to a class's log-odds. It holds until the model is next used. */
  score(vector: TermVector, time: number): (value: number) => number {
    this.advanceTo(time);
    const fading = fadingAt(time);
    const scores = this.odds.fill(Number.NaN);
    this.weights.read(vector);
    return (value) => {
      const place = this.placeOf(value);
      if (place === NONE) return 0;
      if (Number.isNaN(scores[place])) scores[place] = fading * this.weights.scoreOf(place);
      return scores[place];
    };
  }

  private placesFor(counts: Int32Array): number {
    return counts.filter((count) => count > this.warmUp).length;
  }

  private blankState(totals: Int32Array): WordModelState {
    const { bugs, values } = this.events;
    const { starts, columns } = this.index.state.vectors;
    const uses = new Int32Array(this.index.termCount);
    for (let n = 0; n < bugs.length; n++) {
      if (totals[values[n]] <= this.warmUp) continue;
      for (let entry = starts[bugs[n]]; entry < starts[bugs[n] + 1]; entry++) uses[columns[entry]]++;
    }
    const places = Math.ceil((1 + SPARE_PLACES.share) * this.placesFor(totals)) + SPARE_PLACES.fewest;
    return {
      until: Number.NEGATIVE_INFINITY,
      counts: new Int32Array(0),
      places: new Int32Array(0),
      activity: new Float64Array(places),
      active: [],
      weights: WordWeights.blankFor(uses, places),
    };
  }

  private canResume({ until, counts, activity }: WordModelState): boolean {
    const { values, times } = this.events;
    const learnt = countBelow(times, until);
    const before = countsIn(values.subarray(0, learnt), new Int32Array(counts.length));
    const drift = before.reduce((total, count, n) => total + Math.abs(count - (n < counts.length ? counts[n] : 0)), 0);
    return drift <= MOST_DRIFT * learnt && this.placesFor(countsIn(values.subarray(learnt), counts)) <= activity.length;
  }

  /** Bounds are checked, because reading past the end makes V8 recompile the caller each time. */
  private placeOf(value: number): number {
    return value >= 0 && value < this.places.length ? this.places[value] : NONE;
  }

  private learn(bug: number, answer: number, at: number): void {
    const { activity, active, odds, weights } = this;
    const vector = this.index.vectorAt(bug);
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
      activity[place] = next > LEAST_ACTIVITY ? next : 0;
      if (next > LEAST_ACTIVITY) active[kept++] = place;
    }
    active.length = kept;
  }
}

function fadingAt(time: number): number {
  return 2 ** Math.max(-MOST_HALVINGS, Math.min(MOST_HALVINGS, (ORIGIN - time) / WEIGHT_HALF_LIFE));
}
