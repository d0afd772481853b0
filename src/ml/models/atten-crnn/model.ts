import * as tf from '@tensorflow/tfjs';
import { chunks, sum } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import type { Candidate, ModelData } from '../../../shared/ranking';
import { softmax } from '../../probability';
import { ensureBackend } from '../../tensor/backends';
import { Vocabulary } from '../../text/vocabulary';
import type { Model, Ranker, Source } from '../model';
import { attribute } from './heatmap';
import { type Inference, infer, toLayers } from './network';
import { type Reading, readReport } from './reading';
import { settingsSchema } from './settings';
import { train } from './training';

const BATCH = 128;

async function load({ data: { settings, arrays: weights } }: Source): Promise<Ranker> {
  const { sizes, terms, people, temperature } = settingsSchema.parse(settings);
  await ensureBackend();
  const vocabulary = new Vocabulary(terms);
  const layers = toLayers(sizes, weights);
  const read = (report: Report): Reading => readReport(report, sizes.positions, (term) => vocabulary.has(term));
  const run = (readings: Reading[]): Inference =>
    infer(
      sizes,
      weights,
      layers,
      readings.map((reading) => vocabulary.encode(reading.terms)),
    );

  return {
    async rank(reports) {
      return chunks(reports, BATCH)
        .flatMap((batch) => run(batch.map(read)).logits)
        .map((logits) =>
          Array.from(softmax(logits, temperature), (probability, n) => ({ login: people[n], probability })),
        );
    },
    async explain(report, logins) {
      const reading = read(report);
      const pass = run([reading]);
      return logins.map((login) => {
        const { shares, bias } = people.includes(login)
          ? attribute(sizes, weights, pass, reading.terms.length, people.indexOf(login))
          : { shares: new Float64Array(reading.terms.length), bias: 0 };
        return {
          login,
          tokens: reading.spans.map((span, position) => ({ ...span, weight: shares[position] })),
          parts: [
            { label: 'Text', weight: sum(shares.subarray(0, reading.spans.length)) },
            { label: 'Component', weight: sum(shares.subarray(reading.spans.length)) },
            { label: 'Baseline', weight: bias },
          ],
          cutAt: reading.cutAt,
          templates: [],
          similarFixes: [],
        };
      });
    },
    dispose: () => tf.dispose(layers),
  };
}

function heldOutRankings({ settings, arrays }: ModelData): Map<string, Candidate[]> {
  const { people, heldOut } = settingsSchema.parse(settings);
  const rankingAt = (row: number): Candidate[] =>
    people.map((login, n) => ({ login, probability: arrays.heldOut[row * people.length + n] }));
  return new Map(heldOut.map((id, row) => [id, rankingAt(row)]));
}

export const model: Model = { train, load, heldOutRankings };
