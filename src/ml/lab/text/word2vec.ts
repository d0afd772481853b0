import { sum } from '../../../shared/collections';
import { centreRows, dot, sigmoid } from '../../arithmetic';
import { type Random, shuffled, uniformArray } from '../../random';

const WINDOW = 5;
const LEARNING_RATE = 0.1;
/** Words more frequent than this are skipped at random, as in Mikolov et al. */
const FREQUENT = 1e-3;
const NOISE_TABLE_SIZE = 1 << 20;

export interface Word2vecOptions {
  vocabularySize: number;
  width: number;
  /** How many words to read in all, in as many passes as that takes. */
  words: number;
  random: Random;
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

// The loops below take several rows at once, because V8's time goes by the loads and stores.

/** Sets `mean` to that of the rows of `vectors` that start at `starts`. */
function averageRows(mean: Float32Array, vectors: Float32Array, starts: number[]): void {
  const share = 1 / starts.length;
  mean.fill(0);
  for (let row = 0; row < starts.length; row += 2) {
    const a = starts[row];
    const b = row + 1 < starts.length ? starts[row + 1] : a;
    const scale = row + 1 < starts.length ? share : share / 2;
    for (let n = 0; n < mean.length; n++) mean[n] += scale * (vectors[(a + n) | 0] + vectors[(b + n) | 0]);
  }
}

function addToRows(vectors: Float32Array, starts: number[], change: Float32Array): void {
  for (let row = 0; row < starts.length; row += 2) {
    const a = starts[row];
    const b = row + 1 < starts.length ? starts[row + 1] : -1;
    for (let n = 0; n < change.length; n++) {
      const amount = change[n];
      vectors[(a + n) | 0] += amount;
      if (b >= 0) vectors[(b + n) | 0] += amount;
    }
  }
}

/**
 * Teaches six rows of `outputs` to tell the first, the true word, from the five drawn as noise.
 * Replaces `context` with the correction that it is due.
 */
function tellApart(context: Float32Array, outputs: Float32Array, [a, b, c, d, e, f]: number[], rate: number): void {
  let [p, q, r, s, t, u] = [0, 0, 0, 0, 0, 0];
  for (let n = 0; n < context.length; n++) {
    const x = context[n];
    p += x * outputs[(a + n) | 0];
    q += x * outputs[(b + n) | 0];
    r += x * outputs[(c + n) | 0];
    s += x * outputs[(d + n) | 0];
    t += x * outputs[(e + n) | 0];
    u += x * outputs[(f + n) | 0];
  }
  const against = (row: number, score: number): number => (row === a ? 0 : -rate * sigmoid(score));
  p = rate * (1 - sigmoid(p));
  q = against(b, q);
  r = against(c, r);
  s = against(d, s);
  t = against(e, t);
  u = against(f, u);
  for (let n = 0; n < context.length; n++) {
    const x = context[n];
    context[n] =
      nudge(outputs, a + n, p, x) +
      nudge(outputs, b + n, q, x) +
      nudge(outputs, c + n, r, x) +
      (nudge(outputs, d + n, s, x) + nudge(outputs, e + n, t, x) + nudge(outputs, f + n, u, x));
  }
}

/** Moves one output weight, and gives its part in the context's correction. */
function nudge(outputs: Float32Array, at: number, step: number, input: number): number {
  const weight = outputs[at | 0];
  outputs[at | 0] = weight + step * input;
  return step * weight;
}

/** Continuous bag of words with negative sampling. Returns one row a word. */
export async function trainWord2vec(documents: Int32Array[], options: Word2vecOptions): Promise<Float32Array> {
  const { vocabularySize, width, random } = options;
  const vectors = uniformArray(vocabularySize * width, 0.5 / width, random);
  const counts = new Float64Array(vocabularySize);
  for (const document of documents) for (const word of document) counts[word]++;
  const total = sum(counts);
  if (total === 0) return vectors;

  const keepChance = counts.map((count) => Math.sqrt((FREQUENT * total) / count) + (FREQUENT * total) / count);
  const noise = noiseTable(counts);
  const outputs = new Float32Array(vectors.length);
  const context = new Float32Array(width);

  function learnAt(words: Int32Array, position: number, rate: number): void {
    const reach = 1 + Math.floor(random() * WINDOW);
    const first = Math.max(0, position - reach);
    const last = Math.min(words.length - 1, position + reach);
    const around: number[] = [];
    for (let near = first; near <= last; near++) if (near !== position) around.push(words[near] * width);
    const offered = [words[position] * width];
    while (offered.length < 6) offered.push(noise[Math.floor(random() * NOISE_TABLE_SIZE)] * width);
    averageRows(context, vectors, around);
    tellApart(context, outputs, offered, rate);
    addToRows(vectors, around, context);
  }

  let read = 0;
  while (read < options.words) {
    for (const document of shuffled(documents, random)) {
      if (read >= options.words) break;
      const words = document.filter((word) => random() < keepChance[word]);
      const rate = LEARNING_RATE * Math.max(0.01, 1 - read / options.words);
      if (words.length > 1) for (let position = 0; position < words.length; position++) learnAt(words, position, rate);
      read += document.length;
      await options.onProgress(Math.min(1, read / options.words));
    }
  }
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
