import { z } from 'zod';
import { chunks, countBy, range } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { centredCell } from '../../arithmetic';
import type { Model } from '../../model';
import { shuffled } from '../../random';
import { heldOutLoss, type Method, modelOf } from '../published';
import type { SparseRow } from '../tensor/sparse';
import { runEpochs } from '../tensor/training-loop';
import { explainReading, type Reading, readReport } from '../text/reading';
import { Vocabulary } from '../text/vocabulary';
import { MOST_POSITIONS, readDocuments, termsOf } from '../text/word-vectors';
import { Svm, scoresOf } from './svm';

const COST = 0.3;
const SCHEDULE = { mostEpochs: 8, patience: 1, usualEpochs: 8 };
const EXAMPLES_PER_STEP = 64;

/** Unit-length TF-IDF with damped counts, and a last feature of one for the bias. */
export function tfIdf(words: Int32Array, rarities: Float32Array): SparseRow {
  const row: SparseRow = Array.from(
    countBy(words, (word) => word),
    ([word, count]) => [word, (1 + Math.log(count)) * rarities[word]],
  );
  const length = Math.hypot(...row.map(([, value]) => value));
  return [...row.map(([word, value]): SparseRow[number] => [word, value / length]), [rarities.length, 1]];
}

const readWith = (vocabulary: Vocabulary, report: Report): Reading =>
  readReport(report, MOST_POSITIONS, (term) => vocabulary.has(term));

export const cbr: Method = {
  async learn(lesson) {
    const { fixes, people, random } = lesson;
    const { vocabulary, documents } = await readDocuments(fixes, ({ bug }) => termsOf(bug), lesson.task);
    const holders = new Float32Array(vocabulary.size);
    for (const words of documents) for (const word of new Set(words)) holders[word]++;
    const rarities = holders.map((count) => 1 + Math.log((1 + fixes.length) / (1 + count)));
    const rowOf = (bug: Report): SparseRow => tfIdf(vocabulary.encode(readWith(vocabulary, bug).terms), rarities);
    const examples = fixes.map(({ bug, answer }) => ({ row: rowOf(bug), answer }));
    const svm = new Svm(examples, vocabulary.size + 1, people.length, COST);
    const heldOut = lesson.heldOut.map(({ bug }) => rowOf(bug));
    const score = async (): Promise<Float32Array[]> => heldOut.map((row) => scoresOf(svm.weights, people.length, row));
    const loop = await runEpochs(
      {
        batches: () => chunks(shuffled(range(fixes.length), random), EXAMPLES_PER_STEP),
        learn(batch) {
          for (const example of batch) svm.learn(example);
        },
        heldOutLoss: heldOutLoss(lesson, score),
      },
      SCHEDULE,
      lesson,
    );
    return {
      data: { settings: { terms: vocabulary.terms }, arrays: { rarities, weights: svm.weights } },
      loop,
      cost: { parameters: svm.weights.length, flops: 2 * (MOST_POSITIONS + 1) * people.length },
      heldOutScores: await score(),
    };
  },

  async load({ data }, { length: people }) {
    const vocabulary = new Vocabulary(z.object({ terms: z.array(z.string()) }).parse(data.settings).terms);
    const { rarities, weights } = data.arrays;
    const wordsOf = (report: Report): Int32Array => vocabulary.encode(readWith(vocabulary, report).terms);
    return {
      score: async (reports) => reports.map((report) => scoresOf(weights, people, tfIdf(wordsOf(report), rarities))),
      async explain(report, wanted) {
        const reading = readWith(vocabulary, report);
        const words = vocabulary.encode(reading.terms);
        const [values, counts] = [new Map(tfIdf(words, rarities)), countBy(words, (word) => word)];
        return wanted.map((person) => {
          const centred = (feature: number): number => centredCell(weights, people, feature, person);
          const shares = Float64Array.from(
            words,
            (word) => ((values.get(word) ?? 0) * centred(word)) / (counts.get(word) ?? 1),
          );
          return explainReading(reading, shares, centred(vocabulary.size));
        });
      },
    };
  },
};

export const model: Model = modelOf(cbr);
