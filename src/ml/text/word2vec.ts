import { sum } from '../../shared/collections';
import { type Random, shuffled, uniformArray } from '../random';
import { addScaled, centreRows, dot, sigmoid } from '../tensor/arithmetic';

const WINDOW = 5;
const NEGATIVES = 5;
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
  const correction = new Float32Array(width);

  function learnAt(words: Int32Array, position: number, rate: number): void {
    const reach = 1 + Math.floor(random() * WINDOW);
    const first = Math.max(0, position - reach);
    const last = Math.min(words.length - 1, position + reach);
    context.fill(0);
    correction.fill(0);
    for (let near = first; near <= last; near++) {
      if (near !== position) addScaled(context, 0, vectors, words[near] * width, width, 1 / (last - first));
    }
    for (let draw = 0; draw <= NEGATIVES; draw++) {
      const word = draw === 0 ? words[position] : noise[Math.floor(random() * NOISE_TABLE_SIZE)];
      if (draw > 0 && word === words[position]) continue;
      const step = rate * ((draw === 0 ? 1 : 0) - sigmoid(dot(context, 0, outputs, word * width, width)));
      addScaled(correction, 0, outputs, word * width, width, step);
      addScaled(outputs, word * width, context, 0, width, step);
    }
    for (let near = first; near <= last; near++) {
      if (near !== position) addScaled(vectors, words[near] * width, correction, 0, width, 1);
    }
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
