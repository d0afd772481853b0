import type { Random } from '../random';

type Floats = Float32Array;
type Ints = Int32Array;

/** The floats that a product needs for its packed blocks. */
export const packingRoom = (rows: number, inner: number): number =>
  Math.max(320 * 304, rows * (2 * Math.min(320, inner) + 8));

/** The floats that `roundMatrix` writes, at most. */
export const roundedLength = (rows: number, columns: number): number =>
  (columns + 7) * (Math.ceil(rows / 2) + 2 * Math.ceil(rows / 320));

/** Never zero, where xorshift would stay. */
export const xorshiftSeed = (random: Random): number => (random() * 2 ** 32) | 1;

/** The functions of ./assembly. The arrays that one writes come first. Matrices are stored by rows. */
export interface Kernels {
  /** One step, in place. `moments` has the means and then the squares. */
  adam(
    weights: Floats,
    moments: Floats,
    gradient: Floats,
    length: number,
    rate: number,
    meanDecay: number,
    squareDecay: number,
    epsilon: number,
  ): void;

  /** C = A·B, or Aᵀ·B. */
  multiply(
    c: Floats,
    a: Floats,
    b: Floats,
    rows: number,
    inner: number,
    columns: number,
    isATransposed: boolean,
    room: Floats,
  ): void;

  /** Rounds B to 16-bit integers, for `multiplyRounded`. */
  roundMatrix(rounded: Floats, b: Floats, rows: number, columns: number): void;

  /** Nearly twice as fast, with B from `roundMatrix`. A cell errs by about 1e-5 of its row's length times its column's. */
  multiplyRounded: Kernels['multiply'];

  transpose(result: Floats, matrix: Floats, rows: number, columns: number): void;

  /** Adds the biases to `inputs`, which is [row, member × 8 units], and gives each member's score for each row. */
  scoreUnits(scores: Floats, inputs: Floats, biases: Floats, outputs: Floats, rows: number, members: number): void;

  /** Overwrites `inputs` with their gradients, and adds up those of the biases and the output weights. */
  unitGradients(
    inputs: Floats,
    biasSlopes: Floats,
    outputSlopes: Floats,
    outputs: Floats,
    errors: Floats,
    rows: number,
    members: number,
  ): void;

  /** A matrix of compressed rows, times a dense one. */
  multiplySparse(
    result: Floats,
    starts: Ints,
    columns: Ints,
    values: Floats,
    dense: Floats,
    rows: number,
    width: number,
  ): void;

  /** Adds `scale` times each row of `source` to the row of `target` that `places` names. */
  addToRows(target: Floats, source: Floats, places: Ints, rows: number, width: number, scale: number): void;

  /**
   * One time step of `count` sequences. `gates` is [sequence, 4 × unit] for input, forget, candidate and output, from
   * `recurrent` plus the word's row of `projected`. Each output also goes to the row of `result` that `positions` names.
   */
  lstmForward(
    gates: Floats,
    cells: Floats,
    outputs: Floats,
    result: Floats,
    positions: Ints,
    recurrent: Floats,
    cellsBefore: Floats,
    projected: Floats,
    words: Ints,
    count: number,
    units: number,
  ): void;

  /**
   * Overwrites a step's gates with their gradients, and carries `cellGradients` one step back. An output's gradient
   * is its row of `outputGradients` plus the row of `upstream` that `positions` names.
   */
  lstmBackward(
    gates: Floats,
    cellGradients: Floats,
    outputGradients: Floats,
    cells: Floats,
    cellsBefore: Floats,
    upstream: Floats,
    positions: Ints,
    count: number,
    units: number,
  ): void;

  /**
   * Each filter's highest response in each run of words, and where its window starts. `projected` is
   * [word, tap × filter], with five taps at most. `zeros` stands for the words that a short run lacks.
   */
  poolWindows(
    highest: Floats,
    winners: Floats,
    projected: Floats,
    zeros: Floats,
    words: Ints,
    starts: Ints,
    runs: number,
    taps: number,
    filters: number,
  ): void;

  /** Each column's highest value in each run of rows, and its place in the run. An empty run gives zeros. */
  columnMaxima(highest: Floats, winners: Floats, matrix: Floats, starts: Ints, runs: number, width: number): void;

  /** Each row's highest value, and its column. */
  rowMaxima(highest: Floats, peaks: Ints, matrix: Floats, rows: number, width: number): void;

  /**
   * Word2vec on some documents. `table` has every word's input row and then its output row, and is only read: the
   * rows that change are copied to `room`, and `copies` has their addresses. `kept` must hold the longest document.
   */
  learnWords(
    copies: Ints,
    room: Floats,
    kept: Ints,
    table: Floats,
    vocabularySize: number,
    width: number,
    words: Ints,
    starts: Ints,
    documents: Ints,
    documentCount: number,
    keepChances: Floats,
    noise: Ints,
    noiseSize: number,
    rate: number,
    seed: number,
  ): void;

  /** Folds the shards' copies of every `rowStep`th row into the table, and forgets them. */
  mergeWords(
    table: Floats,
    copies: Ints,
    shards: number,
    rows: number,
    width: number,
    firstRow: number,
    rowStep: number,
  ): void;
}
