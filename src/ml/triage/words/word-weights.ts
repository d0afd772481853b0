import { grown } from '../../search';
import type { TermVector } from '../../text/text-index';
import { GrowingRows, type RowsState } from './growing-rows';

/** A term gets a full row if it has an event for every this many people, as each event touches several. */
const PEOPLE_PER_EVENT = 40;
const SPARSE = -1;

export interface WeightsState {
  people: number;
  starts: Int32Array;
  common: Float32Array;
  rare?: RowsState;
}

/** A weight for each term and person. A rare term lists the few people that it has one for. */
export class WordWeights {
  private readonly rare: GrowingRows;
  private readonly common: Float32Array;
  /** By term: where its row of `common` starts. */
  private readonly starts: Int32Array;
  /** Of the vector last read: the rare terms' sum by person, and the common terms' rows and weights. */
  private readonly rareScores: Float64Array;
  private rows: number[] = [];
  private scales: number[] = [];

  constructor(terms: number, { people, starts, common, rare }: WeightsState) {
    this.starts = grown(starts, terms, SPARSE);
    this.common = common;
    this.rare = new GrowingRows(terms, rare);
    this.rareScores = new Float64Array(people);
  }

  /** All zero. `uses` says in how many events each term will be learnt. */
  static blankFor(uses: Int32Array, people: number): WeightsState {
    let rows = 0;
    const starts = uses.map((count) => (count > 1 + people / PEOPLE_PER_EVENT ? people * rows++ : SPARSE));
    return { people, starts, common: new Float32Array(people * rows) };
  }

  state(): WeightsState {
    return { people: this.rareScores.length, starts: this.starts, common: this.common, rare: this.rare.state() };
  }

  valueAt(term: number, person: number): number {
    return this.starts[term] === SPARSE ? this.rare.valueAt(term, person) : this.common[this.starts[term] + person];
  }

  /** Readies the scores of the vector. */
  read({ terms, weights }: TermVector): void {
    this.rareScores.fill(0);
    this.rows = [];
    this.scales = [];
    for (let t = 0; t < terms.length; t++) {
      if (this.starts[terms[t]] === SPARSE) this.rare.addRowTo(this.rareScores, terms[t], weights[t]);
      else {
        this.rows.push(this.starts[terms[t]]);
        this.scales.push(weights[t]);
      }
    }
    while (this.rows.length % 4 > 0) {
      this.rows.push(0);
      this.scales.push(0);
    }
  }

  scoreOf(person: number): number {
    const { common, rows, scales } = this;
    let score = this.rareScores[person];
    for (let n = 0; n < rows.length; n++) score += scales[n] * common[(rows[n] + person) | 0];
    return score;
  }

  /** `scoreOf` for many, unrolled four rows at a time to save loads and stores. */
  scoreAll(people: number[], scores: Float64Array): void {
    const { common, rows, scales, rareScores } = this;
    for (let n = 0; n < people.length; n++) scores[n] = rareScores[people[n]];
    for (let row = 0; row < rows.length; row += 4) {
      const [a, b, c, d] = [rows[row], rows[row + 1], rows[row + 2], rows[row + 3]];
      const [p, q, r, s] = [scales[row], scales[row + 1], scales[row + 2], scales[row + 3]];
      for (let n = 0; n < people.length; n++) {
        const at = people[n];
        scores[n] +=
          p * common[(a + at) | 0] + q * common[(b + at) | 0] + (r * common[(c + at) | 0] + s * common[(d + at) | 0]);
      }
    }
  }

  /** Adds `step` times the vector to the person's weights. */
  move(person: number, { terms, weights }: TermVector, step: number): void {
    const { starts, common } = this;
    for (let t = 0; t < terms.length; t++) {
      if (starts[terms[t]] === SPARSE) this.rare.add(terms[t], person, step * weights[t]);
      else common[starts[terms[t]] + person] += step * weights[t];
    }
  }
}
