import { z } from 'zod';
import { range, sum } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import type { ModelData } from '../../../shared/models';
import { dot, joinRows } from '../../arithmetic';
import type { Model } from '../../model';
import { Best } from '../../search';
import type { Fix } from '../calibration';
import { modelOf } from '../published';

const USUAL_ENCODER = 'Xenova/all-MiniLM-L6-v2';
/** About the 128 word pieces that sentence encoders are trained on. */
const MOST_CHARACTERS = 500;
const BEST_COSINES = 5;

const textOf = ({ component, summary, description }: Report): string =>
  `${component}. ${summary}. ${description}`.slice(0, MOST_CHARACTERS);

/** For each person, the mean of their five best cosines. Someone with fewer fixes has zeros for the rest. */
export function relevance(query: Float32Array, { vectors, fixers }: ModelData['arrays'], people: number): Float32Array {
  const best = range(people).map(() => new Best(BEST_COSINES));
  for (let fix = 0; fix < fixers.length; fix++)
    best[fixers[fix]].offer(fix, dot(query, 0, vectors, fix * query.length, query.length));
  return Float32Array.from(best, ({ scores }) => sum(scores) / BEST_COSINES);
}

export const model: Model = modelOf({
  async learn({ fixes, heldOut, people, options, runtime, task }) {
    const name = await runtime.installEncoder(options.encoder ?? USUAL_ENCODER, options.download ?? false);
    const encoder = await runtime.loadEncoder(name);
    const started = performance.now();
    const elapsed = (): number => (performance.now() - started) / 1000;
    const all = [...fixes, ...heldOut];
    const vectors: Float32Array[] = [];
    for (const { bug } of all) {
      const fraction = vectors.push(await encoder.encode(textOf(bug))) / all.length;
      await task.report({
        stage: 'Encoding the fixes',
        fraction,
        secondsLeft: (elapsed() * (1 - fraction)) / fraction,
      });
    }
    const dataOf = (known: Fix[]): ModelData => ({
      settings: { encoder: name },
      arrays: {
        vectors: joinRows(vectors.slice(0, known.length)),
        fixers: Float32Array.from(known, ({ answer }) => answer),
      },
    });
    const data = dataOf(fixes);
    return {
      data,
      loop: { epochs: 1, bestEpoch: 1, seconds: elapsed(), losses: [] },
      cost: { ...encoder.cost, flops: encoder.cost.flops + 2 * data.arrays.vectors.length },
      heldOutScores: vectors.slice(fixes.length).map((query) => relevance(query, data.arrays, people.length)),
      catchUp: async () => ({ data: dataOf(all) }),
    };
  },

  async load({ data, runtime }, people) {
    const encoder = await runtime.loadEncoder(z.object({ encoder: z.string() }).parse(data.settings).encoder);
    return {
      async score(reports) {
        const scores: Float32Array[] = [];
        for (const report of reports)
          scores.push(relevance(await encoder.encode(textOf(report)), data.arrays, people.length));
        return scores;
      },
    };
  },
});
