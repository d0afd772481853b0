// Data-parallel training: each of the CPU's cores takes a part of the batch, and their gradients are summed.

import type { BackendName } from '../../../shared/backends';
import { range } from '../../../shared/collections';
import { addScaled, joinRows } from '../../arithmetic';
import type { Random } from '../../random';
import type { Helper, Runtime } from '../../runtime';
import { runningBackend, startBackend } from '../tensor/backends';
import { Parameters } from '../tensor/parameters';
import { packSequences, splitRows } from '../tensor/sequences';
import type { Shapes, Weights } from '../tensor/types';
import { type Blueprint, networkOf } from './blueprint';
import { batchOf, lossOf, type Network } from './network';

const DROPOUT = 0.5;
/** A smaller part has too few words in common to be worth a core. */
const SMALLEST_PART = 16;

export interface Example {
  words: Int32Array;
  answer: number;
}

interface Part {
  reports: Int32Array[];
  answers: number[];
  dropout: Float32Array;
}

/** All that a helper needs. The weights lie in shared memory, so they are not copied. */
interface Shard extends Part {
  backend: BackendName;
  blueprint: Blueprint;
  shapes: Shapes;
  weights: Weights;
}

function dropoutMask(length: number, random: Random): Float32Array {
  const mask = new Float32Array(length);
  for (let n = 0; n < length; n++) mask[n] = Number(random() >= DROPOUT) / (1 - DROPOUT);
  return mask;
}

function gradientsOf(network: Network, parameters: Parameters, { reports, answers, dropout }: Part): Promise<Weights> {
  const batch = batchOf(network, reports);
  return parameters.gradients(lossOf(batch, answers, dropout), batch.rows);
}

/** What a helper does. */
export async function assist(
  { backend, blueprint, shapes, weights, ...part }: Shard,
  runtime: Runtime,
): Promise<Weights> {
  if (runningBackend() !== backend) await startBackend(backend, runtime);
  return gradientsOf(networkOf(blueprint), new Parameters(shapes, weights), part);
}

function shared(values: Float32Array): Float32Array {
  const copy = new Float32Array(new SharedArrayBuffer(values.byteLength));
  copy.set(values);
  return copy;
}

export class Workers {
  readonly network: Network;
  readonly parameters: Parameters;
  private readonly helpers: Helper[];
  private readonly weights: Weights;

  constructor(
    private readonly blueprint: Blueprint,
    shapes: Shapes,
    weights: Weights,
    runtime: Runtime,
  ) {
    this.helpers = ['native', 'wasm'].includes(runningBackend() ?? '') ? runtime.helpers() : [];
    this.weights =
      this.helpers.length > 0
        ? Object.fromEntries(Object.entries(weights).map(([name, values]) => [name, shared(values)]))
        : weights;
    this.network = networkOf(blueprint);
    this.parameters = new Parameters(shapes, this.weights);
  }

  async learn(examples: Example[], rate: number, random: Random): Promise<void> {
    const { network, parameters, blueprint, weights } = this;
    const count = Math.max(1, Math.min(this.helpers.length + 1, Math.floor(examples.length / SMALLEST_PART)));
    // Drawn before the batch is dealt out, so that a seed means the same on any number of cores.
    const masks = splitRows(dropoutMask(examples.length * network.features, random), network.features);
    const parts = range(count).map((part): Part => {
      const dealt = <Item>(items: Item[]): Item[] => items.filter((_, n) => n % count === part);
      return {
        reports: dealt(examples).map(({ words }) => words),
        answers: dealt(examples).map(({ answer }) => answer),
        dropout: joinRows(dealt(masks)),
      };
    });
    const [own, ...others] = parts;
    if (others.length === 0) {
      const batch = batchOf(network, own.reports);
      return parameters.descend(lossOf(batch, own.answers, own.dropout), rate, batch.rows);
    }

    const common = { backend: runningBackend() as BackendName, blueprint, shapes: parameters.shapes, weights };
    const asked = others.map((part, n) => this.helpers[n]({ ...common, ...part }));
    const answers = await Promise.all([gradientsOf(network, parameters, own), ...asked]);
    const { words, sequences: places } = packSequences(parts.map(({ reports }) => packSequences(reports).words));
    const total: Weights = {};
    for (const [name, [rows, width]] of Object.entries(parameters.shapes)) {
      total[name] = new Float32Array((name === 'words' ? words.length : rows) * width);
      answers.forEach(({ [name]: values }, n) => {
        const share = parts[n].reports.length / examples.length;
        if (name !== 'words') addScaled(total[name], 0, values, 0, values.length, share);
        else
          for (const [row, place] of places[n].entries())
            addScaled(total[name], place * width, values, row * width, width, share);
      });
    }
    parameters.follow(total, rate, { words });
  }
}
