import { getOrCreate, sum } from '../../../shared/collections';
import { DAY } from '../../../shared/time';
import type { TermVector, TextIndex } from '../../text/text-index';
import { type Event, NOBODY } from '../activity-log';
import { type WeightsState, WordWeights } from './word-weights';

const WEIGHT_HALF_LIFE = 720 * DAY;
const ACTIVITY_DECAY = 1 - 1 / 200;
const SMALLEST_ERROR = 0.03;

/** Weights are held as of one time, and fade from it. The limit keeps a wild date from overflowing them. */
const ORIGIN = Date.UTC(2020, 0);
const MOST_HALVINGS = 60;

/** Room for the people who first appear after the model is stored. */
const SPARE_PLACES = 16;
/** What was learnt cannot be unlearnt, so only this share of the past may since have changed, as by a reopening. */
const MOST_DRIFT = 0.01;

interface Settings {
  learningRate: number;
  /** A person's first few events are passed over. Most reporters come once, and would make up most of the weights. */
  warmUp?: number;
  /** People's numbers differ from one history to the next. */
  nameOf(person: number): string;
}

export interface WordModelState {
  until: number;
  /** By place. */
  names: string[];
  counts: Int32Array;
  activity: Float64Array;
  active: number[];
  weights: WeightsState;
}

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
  private readonly active: number[];
  private readonly names: string[];
  /** Room for a number for each person. */
  private readonly odds: Float64Array;
  private readonly learningRate: number;
  private learnt = 0;

  /** It goes on from `stored` if that learnt much the same events, and otherwise starts afresh. */
  constructor(
    events: Event[],
    private readonly index: TextIndex,
    { learningRate, warmUp = 0, nameOf }: Settings,
    stored?: WordModelState,
  ) {
    events.sort((a, b) => a.at - b.at);
    const seen = new Int32Array(events.reduce((most, { person }) => Math.max(most, person + 1), 0));
    this.events = events.filter(({ person }) => seen[person]++ >= warmUp);
    this.learningRate = learningRate;
    this.places = new Int32Array(seen.length);
    this.names = this.number(nameOf, stored?.names);
    if (stored && this.canResume(stored)) {
      this.weights = new WordWeights(index.termCount, stored.weights);
      [this.activity, this.active] = [stored.activity, stored.active];
      this.learnt = this.events.findLastIndex(({ at }) => at < stored.until) + 1;
    } else {
      this.names = this.number(nameOf);
      const uses = new Int32Array(index.termCount);
      for (const { bug } of this.events) for (const term of index.vectorAt(bug).terms) uses[term]++;
      this.activity = new Float64Array(this.names.length + SPARE_PLACES);
      this.active = [];
      this.weights = WordWeights.sizedFor(uses, this.activity.length);
    }
    this.odds = new Float64Array(this.activity.length);
  }

  /** Learns up to a time, and gives all that a later model needs to go on from there. */
  stateAt(until: number): WordModelState {
    this.advanceTo(until);
    const { names, activity, active } = this;
    return { until, names, counts: this.countsBefore(until), weights: this.weights.state(), activity, active };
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

  /** Gives each person with an event a place, those in `earlier` keeping theirs, and lists the places' names. */
  private number(nameOf: Settings['nameOf'], earlier: string[] = []): string[] {
    const byName = new Map(earlier.map((name, place) => [name, place]));
    this.places.fill(NOBODY);
    for (const { person } of this.events)
      if (this.places[person] === NOBODY) this.places[person] = getOrCreate(byName, nameOf(person), () => byName.size);
    return [...byName.keys()];
  }

  private countsBefore(time: number): Int32Array {
    const counts = new Int32Array(this.names.length);
    for (const { person, at } of this.events) if (at < time) counts[this.places[person]]++;
    return counts;
  }

  private canResume({ until, counts, activity }: WordModelState): boolean {
    const drift = sum(this.countsBefore(until).map((count, place) => Math.abs(count - (counts[place] ?? 0))));
    return this.names.length <= activity.length && drift <= MOST_DRIFT * sum(counts);
  }

  /** Bounds are checked, because reading past the end makes V8 recompile the caller each time. */
  private placeOf(person: number): number {
    return person >= 0 && person < this.places.length ? this.places[person] : NOBODY;
  }

  private learn({ bug, person, at }: Event): void {
    const { activity, active, odds, weights } = this;
    const answer = this.places[person];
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
      activity[place] = next > 1e-3 ? next : 0;
      if (next > 1e-3) active[kept++] = place;
    }
    active.length = kept;
  }
}

function fadingAt(time: number): number {
  return 2 ** Math.max(-MOST_HALVINGS, Math.min(MOST_HALVINGS, (ORIGIN - time) / WEIGHT_HALF_LIFE));
}
