import { z } from 'zod';
import { range, sum } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { addScaled, dot, joinRows } from '../../arithmetic';
import type { Model } from '../../model';
import { cbr } from '../cbr/model';
import { cluster, nearestCentre } from '../graph/clusters';
import { heldOutLoss, modelOf } from '../published';
import { splitRows } from '../tensor/sequences';
import { Vocabulary } from '../text/vocabulary';
import { meanVector, termsOf } from '../text/word-vectors';

const WIDTH = 64;
const TOPICS = 40;
const MIXES = range(10).map((tenths) => tenths / 10);

const settingsSchema = z.object({
  svm: z.unknown(),
  terms: z.array(z.string()),
  width: z.int().positive(),
  mix: z.number(),
});

/**
 * From each person's fixes by topic to [topic, person]: the person's share of the topic, once their
 * own counts are averaged with everyone's, weighted by squared cosine.
 */
export function filterTopics(counts: Float32Array[]): Float32Array[] {
  const topics = counts[0].length;
  const product = (a: Float32Array, b: Float32Array): number => dot(a, 0, b, 0, topics);
  const shares = counts.map((row) => row.map((count) => count / (sum(row) || 1)));
  const expected = counts.map((own) => {
    const likeness = counts.map((other) => product(own, other) ** 2 / (product(own, own) * product(other, other) || 1));
    const [fixes, totalLikeness] = [sum(own), sum(likeness) || 1];
    const row = new Float32Array(topics);
    for (const [other, weight] of likeness.entries())
      addScaled(row, 0, shares[other], 0, topics, (weight * fixes) / totalLikeness);
    return row;
  });
  return range(topics).map((topic) => {
    const column = Float32Array.from(expected, (row) => row[topic]);
    const total = sum(column) || 1;
    return column.map((count) => count / total);
  });
}

const mixed = (content: Float32Array, filtered: Float32Array, mix: number): Float32Array =>
  content.map((score, person) => (1 - mix) * score + mix * filtered[person]);

export const model: Model = modelOf({
  async learn(lesson) {
    const { options, fixes, people, task, draft } = lesson;
    const svm = await cbr.learn(lesson);
    const { vocabulary, vectors } = await lesson.words(termsOf, options.width ?? WIDTH);
    const vectorOf = (bug: Report): Float32Array => meanVector(vectors, vocabulary.encode(termsOf(bug)));
    const points = fixes.map(({ bug }) => vectorOf(bug));
    const { centres, labels } = await cluster(points, options.clusters ?? TOPICS, lesson.random, task);
    const counts = people.map(() => new Float32Array(centres.length));
    for (const [n, { answer }] of fixes.entries()) counts[answer][labels[n]]++;
    const table = filterTopics(counts);

    const filtered = lesson.heldOut.map(({ bug }) => table[nearestCentre(centres, vectorOf(bug))]);
    const scoresAt = (mix: number): Float32Array[] => svm.heldOutScores.map((row, n) => mixed(row, filtered[n], mix));
    const losses = await Promise.all(MIXES.map((mix) => heldOutLoss(lesson, async () => scoresAt(mix))()));
    const mix = draft
      ? settingsSchema.parse(draft.settings).mix
      : MIXES[losses.indexOf(Math.min(...losses.map(Number)))];
    return {
      data: {
        settings: { svm: svm.data.settings, terms: vocabulary.terms, width: vectors.width, mix },
        arrays: { ...svm.data.arrays, words: vectors.values, centres: joinRows(centres), table: joinRows(table) },
      },
      loop: svm.loop,
      cost: {
        parameters: svm.cost.parameters + centres.length * (vectors.width + people.length),
        flops: svm.cost.flops + 2 * centres.length * vectors.width,
      },
      heldOutScores: scoresAt(mix),
    };
  },

  async load(source, people) {
    const { svm, terms, width, mix } = settingsSchema.parse(source.data.settings);
    const { arrays } = source.data;
    const content = await cbr.load({ ...source, data: { settings: svm, arrays } }, people);
    const vocabulary = new Vocabulary(terms);
    const [centres, table] = [splitRows(arrays.centres, width), splitRows(arrays.table, people.length)];
    const topicOf = (report: Report): number =>
      nearestCentre(centres, meanVector({ width, values: arrays.words }, vocabulary.encode(termsOf(report))));
    return {
      score: async (reports) =>
        (await content.score(reports)).map((row, n) => mixed(row, table[topicOf(reports[n])], mix)),
    };
  },
});
