import { sum } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import type { Report } from '../../../shared/history';
import type { Task } from '../../../shared/task';
import { addScaled, dot } from '../../arithmetic';
import type { TrainingContext } from '../../model';
import { uniformArray } from '../../random';
import { termOf } from '../../text/tokens';
import { readReport } from './reading';
import { Vocabulary } from './vocabulary';
import { standardiseVectors, trainWord2vec } from './word2vec';

const LARGEST_VOCABULARY = 30_000;
const MOST_PASSES = 10;
const MOST_WORDS = 3_000_000;
const VECTOR_LENGTH = 3.5;
export const MOST_POSITIONS = 200;

export const termsOf = (report: Report): string[] => readReport(report, MOST_POSITIONS, () => true).terms;

export interface Documents {
  vocabulary: Vocabulary;
  documents: Int32Array[];
}

export async function readDocuments<Item>(
  items: Item[],
  read: (item: Item) => string[],
  task: Task,
): Promise<Documents> {
  const documents: string[][] = [];
  for (const item of items) {
    documents.push(read(item));
    await task.report({ stage: 'Reading the reports', fraction: 0 });
  }
  const vocabulary = Vocabulary.of(documents, LARGEST_VOCABULARY);
  if (vocabulary.size === 0) throw new UserError('There is nothing to learn from: no two reports share a word.');
  return { vocabulary, documents: documents.map((terms) => vocabulary.encode(terms)) };
}

export interface WordVectors {
  width: number;
  /** A row for each term of the vocabulary. */
  values: Float32Array;
}

/** A stem takes the vector of its first word in the file, which is the commonest. The rest start at random. */
async function loadVectors(path: string, vocabulary: Vocabulary, context: TrainingContext): Promise<WordVectors> {
  const found = new Map<number, Float32Array>();
  for await (const { word, vector } of context.runtime.readWordVectors(path)) {
    const [id] = vocabulary.encode([termOf(word)]);
    if (id !== undefined && !found.has(id)) found.set(id, vector());
    await context.task.report({ stage: 'Reading word vectors', fraction: found.size / vocabulary.size });
  }
  const [first] = found.values();
  if (!first) throw new UserError("The word2vec file has none of this project's words.");
  const width = first.length;
  const values = uniformArray(
    vocabulary.size * width,
    Math.sqrt(dot(first, 0, first, 0, width) / width),
    context.random,
  );
  for (const [id, vector] of found) values.set(vector, id * width);
  return { width, values };
}

/** From the lead's file if they gave one, else by word2vec on the documents. `secondsAfter` is the work still to follow. */
export async function wordVectorsFor(
  { vocabulary, documents }: Documents,
  width: number,
  context: TrainingContext,
  secondsAfter = 0,
): Promise<WordVectors> {
  const { options, random, task } = context;
  const started = performance.now();
  const learn = (): Promise<Float32Array> =>
    trainWord2vec(documents, {
      vocabularySize: vocabulary.size,
      width,
      words: Math.min(MOST_WORDS, MOST_PASSES * sum(documents.map(({ length }) => length))),
      random,
      helpers: context.runtime.helpers(),
      onProgress(fraction) {
        const seconds = (performance.now() - started) / 1000;
        const secondsLeft = secondsAfter + (seconds * (1 - fraction)) / Math.max(fraction, 0.02);
        return task.report({ stage: 'Learning word vectors', fraction, secondsLeft });
      },
    });
  const vectors = options.wordVectors
    ? await loadVectors(options.wordVectors, vocabulary, context)
    : { width, values: await learn() };
  standardiseVectors(vectors.values, vectors.width, VECTOR_LENGTH);
  return vectors;
}

export interface Words {
  vocabulary: Vocabulary;
  vectors: WordVectors;
}

export async function learnWords(
  reports: Report[],
  read: (report: Report) => string[],
  width: number,
  context: TrainingContext,
): Promise<Words> {
  const text = await readDocuments(reports, read, context.task);
  return { vocabulary: text.vocabulary, vectors: await wordVectorsFor(text, width, context) };
}

/** The mean of the words' vectors, at unit length. */
export function meanVector({ width, values }: WordVectors, words: Int32Array): Float32Array {
  const total = new Float32Array(width);
  for (const word of words) addScaled(total, 0, values, word * width, width, 1);
  const length = Math.sqrt(dot(total, 0, total, 0, width)) || 1;
  return total.map((value) => value / length);
}
