import { getOrCreate, range } from '../../../shared/collections';
import { startsOf } from '../../arithmetic';

/** A batch of word sequences with no padding, in which each distinct word is listed once. */
export interface PackedSequences {
  /** The vocabulary ids of the batch's distinct words. */
  words: Int32Array;
  /** Each sequence, as indexes into `words`. */
  sequences: Int32Array[];
}

export function packSequences(sequences: Int32Array[]): PackedSequences {
  const slots = new Map<number, number>();
  const packed = sequences.map((sequence) => sequence.map((word) => getOrCreate(slots, word, () => slots.size)));
  // A batch of empty reports still needs a row, because tensors cannot be empty.
  return { words: slots.size > 0 ? Int32Array.from(slots.keys()) : Int32Array.of(0), sequences: packed };
}

export interface Runs {
  words: Int32Array;
  starts: Int32Array;
}

export function endToEnd(sequences: Int32Array[]): Runs {
  const starts = startsOf(sequences.map(({ length }) => length));
  const words = new Int32Array(starts[sequences.length]);
  for (const [n, sequence] of sequences.entries()) words.set(sequence, starts[n]);
  return { words, starts };
}

export function splitRows(matrix: Float32Array, width: number): Float32Array[] {
  return range(matrix.length / width).map((row) => matrix.subarray(row * width, (row + 1) * width));
}

export function gatherRows(gathered: Float32Array, matrix: Float32Array, width: number, rows: Int32Array): void {
  rows.forEach((row, n) => {
    gathered.set(matrix.subarray(row * width, (row + 1) * width), n * width);
  });
}
