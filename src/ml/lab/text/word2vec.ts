// Word2vec in rounds. In each, four shards learn different documents on copies of the rows that they touch, and their
// changes are then merged. No shard sees another's work, so the result is the same on any number of cores.
import { chunks, range, sum } from '../../../shared/collections';
import { centreRows, dot } from '../../arithmetic';
import { Heap, type KernelCall, makeCall } from '../../kernels/heap';
import { xorshiftSeed } from '../../kernels/signatures';
import { type Random, shuffled, uniformArray } from '../../random';
import type { Helper } from '../../runtime';
import { endToEnd, splitRows } from '../tensor/sequences';

const LEARNING_RATE = 0.1;
/** Words more frequent than this are skipped at random, as in Mikolov et al. */
const FREQUENT = 1e-3;
const NOISE_TABLE_SIZE = 1 << 18;
const SHARDS = 4;
/** A longer round spends less on copying rows, and lets the shards drift further apart. */
const ROUNDS = 16;

export interface Word2vecOptions {
  vocabularySize: number;
  width: number;
  /** How many words to read in all, in as many passes as that takes. */
  words: number;
  random: Random;
  helpers: Helper[];
  onProgress(fraction: number): Promise<void>;
}

/** Word ids, each as often as its count to the power 3/4. */
function noiseTable(counts: Float64Array): Int32Array {
  const weights = counts.map((count) => count ** 0.75);
  const slotsPerWeight = NOISE_TABLE_SIZE / sum(weights);
  const table = new Int32Array(NOISE_TABLE_SIZE);
  let filled = 0;
  weights.forEach((weight, word) => {
    table.fill(word, Math.floor(filled));
    filled += weight * slotsPerWeight;
  });
  return table;
}

/** The documents to read, shuffled anew for each pass, in pieces of about equal length. */
function piecesOf(documents: Int32Array[], words: number, count: number, random: Random): number[][] {
  const pieces = range(count).map((): number[] => []);
  for (let read = 0; read < words; ) {
    for (const document of shuffled(range(documents.length), random)) {
      pieces[Math.floor((count * read) / words)]?.push(document);
      read += documents[document].length;
    }
  }
  return pieces;
}

/** Deals the calls out. A helper is sent all of its share at once, because this thread is then busy with its own. */
async function shareCalls(calls: KernelCall[], helpers: Helper[]): Promise<void> {
  const shareOf = (thread: number): KernelCall[] => calls.filter((_, n) => n % (helpers.length + 1) === thread);
  const asked = helpers.map((helper, n) => helper({ calls: shareOf(n + 1) }));
  shareOf(0).forEach(makeCall);
  await Promise.all(asked);
}

/** Continuous bag of words with negative sampling. Returns one row a word. */
export async function trainWord2vec(documents: Int32Array[], options: Word2vecOptions): Promise<Float32Array> {
  const { vocabularySize, width, random, helpers } = options;
  const vectors = uniformArray(vocabularySize * width, 0.5 / width, random);
  const counts = new Float64Array(vocabularySize);
  for (const document of documents) for (const word of document) counts[word]++;
  const total = sum(counts);
  if (total === 0) return vectors;

  const heap = new Heap();
  const [rows, paddedWidth] = [2 * vocabularySize, 4 * Math.ceil(width / 4)];
  const table = heap.floats(rows * paddedWidth).fill(0);
  for (const [word, vector] of splitRows(vectors, width).entries()) table.set(vector, word * paddedWidth);
  const runs = endToEnd(documents);
  const text = [table, vocabularySize, paddedWidth, heap.hold(runs.words), heap.hold(runs.starts)] as const;
  const keepChances = Float32Array.from(counts, (n) => Math.sqrt((FREQUENT * total) / n) + (FREQUENT * total) / n);
  const sampling = [heap.hold(keepChances), heap.hold(noiseTable(counts)), NOISE_TABLE_SIZE] as const;
  const copies = heap.ints(SHARDS * rows).fill(0);
  const longest = documents.reduce((most, { length }) => Math.max(most, length), 0);
  const shards = range(SHARDS).map(
    (n) => [copies.subarray(n * rows), heap.floats((rows + 1) * paddedWidth), heap.ints(longest)] as const,
  );
  const threads = helpers.length + 1;
  const merging = range(threads).map((n) =>
    heap.callOf('mergeWords', table, copies, SHARDS, rows, paddedWidth, n, threads),
  );

  for (const [round, pieces] of chunks(piecesOf(documents, options.words, ROUNDS * SHARDS, random), SHARDS).entries()) {
    const rate = LEARNING_RATE * (1 - (round + 0.5) / ROUNDS);
    const learning = pieces.map((piece, n) =>
      heap.callOf(
        'learnWords',
        ...shards[n],
        ...text,
        Int32Array.from(piece),
        piece.length,
        ...sampling,
        rate,
        xorshiftSeed(random),
      ),
    );
    await shareCalls(learning, helpers);
    await shareCalls(merging, helpers);
    await options.onProgress((round + 1) / ROUNDS);
  }
  for (const [word, vector] of splitRows(vectors, width).entries())
    vector.set(table.subarray(word * paddedWidth, word * paddedWidth + width));
  return vectors;
}

/** Removes the direction that all words share and gives each the same length, in place. */
export function standardiseVectors(vectors: Float32Array, width: number, length: number): void {
  centreRows(vectors, width);
  for (let row = 0; row < vectors.length; row += width) {
    const scale = length / (Math.sqrt(dot(vectors, row, vectors, row, width)) + 1e-12);
    for (let i = row; i < row + width; i++) vectors[i] *= scale;
  }
}
