import { range } from '../../../shared/collections';
import { startsOf } from '../../arithmetic';
import { Hashes } from '../../numbering';

/** A batch of word sequences with no padding, in which each distinct word is listed once. */
export interface PackedSequences {
  /** The vocabulary ids of the batch's distinct words. */
  words: Int32Array;
  /** Each sequence, as indexes into `words`. */
  sequences: Int32Array[];
}

export function packSequences(sequences: Int32Array[]): PackedSequences {
  const [slots, words] = [new Hashes(), [] as number[]];
  const packed = sequences.map((sequence) => {
    const own = new Int32Array(sequence.length);
    for (let n = 0; n < own.length; n++) {
      own[n] = slots.add(sequence[n]);
      words[own[n]] = sequence[n];
    }
    return own;
  });
  // A batch of empty reports still needs a row, because tensors cannot be empty.
  return { words: Int32Array.from(words.length > 0 ? words : [0]), sequences: packed };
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
