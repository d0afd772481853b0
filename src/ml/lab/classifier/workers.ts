// Data-parallel training: each of the CPU's cores takes a part of the batch, and their gradients are summed.

import type { BackendName } from '../../../shared/backends';
import { mapValues, range } from '../../../shared/collections';
import { scratch } from '../../kernels/heap';
import { xorshiftSeed } from '../../kernels/signatures';
import type { Random } from '../../random';
import type { Helper, Runtime } from '../../runtime';
import { runningBackend, startBackend } from '../tensor/backends';
import { Parameters } from '../tensor/parameters';
import { packSequences } from '../tensor/sequences';
import type { Shapes, Weights } from '../tensor/types';
import { type Blueprint, networkOf } from './blueprint';
import { keptBits } from './dropout';
import { batchOf, lossOf, type Network } from './network';

/** A smaller part has too few words in common to be worth a core. */
const SMALLEST_PART = 16;

export interface Example {
  words: Int32Array;
  answer: number;
}

interface Part {
  reports: Int32Array[];
  answers: number[];
  /** For each report, the seed of its dropout. */
  seeds: number[];
}

/** All that a helper needs. The weights lie in shared memory, so they are not copied. */
interface Shard extends Part {
  backend: BackendName;
  blueprint: Blueprint;
  shapes: Shapes;
  weights: Weights;
}

function gradientsOf(network: Network, parameters: Parameters, { reports, answers, seeds }: Part): Promise<Weights> {
  const batch = batchOf(network, reports);
  return parameters.gradients(lossOf(batch, answers, keptBits(seeds, network.features)), batch.rows);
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
    this.weights = this.helpers.length > 0 ? mapValues(weights, shared) : weights;
    this.network = networkOf(blueprint);
    this.parameters = new Parameters(shapes, this.weights);
  }

  async learn(examples: Example[], rate: number, random: Random): Promise<void> {
    const { network, parameters, blueprint, weights } = this;
    const count = Math.max(1, Math.min(this.helpers.length + 1, Math.floor(examples.length / SMALLEST_PART)));
    // Drawn before the batch is dealt out, so that a seed means the same on any number of cores.
    const seeds = examples.map(() => xorshiftSeed(random));
    const parts = range(count).map((part): Part => {
      const dealt = <Item>(items: Item[]): Item[] => items.filter((_, n) => n % count === part);
      return {
        reports: dealt(examples).map(({ words }) => words),
        answers: dealt(examples).map(({ answer }) => answer),
        seeds: dealt(seeds),
      };
    });
    const [own, ...others] = parts;
    if (others.length === 0) {
      const [batch, kept] = [batchOf(network, own.reports), keptBits(seeds, network.features)];
      const onGpu = network.gpuGradients?.(batch, own.answers, kept);
      return parameters.descend(lossOf(batch, own.answers, kept), rate, batch.rows, onGpu);
    }

    const common = { backend: runningBackend() as BackendName, blueprint, shapes: parameters.shapes, weights };
    const asked = others.map((part, n) => this.helpers[n]({ shard: { ...common, ...part } }));
    const answers = await Promise.all([gradientsOf(network, parameters, own), ...asked]);
    const { words, sequences: places } = packSequences(parts.map(({ reports }) => packSequences(reports).words));
    const heap = scratch();
    const total: Weights = {};
    for (const [name, [rows, width]] of Object.entries(parameters.shapes)) {
      const isTable = name === 'words';
      total[name] = heap.floats((isTable ? words.length : rows) * width).fill(0);
      answers.forEach(({ [name]: values }, n) => {
        const [to, span] = isTable ? [places[n], width] : [Int32Array.of(0), values.length];
        heap.run('addToRows', total[name], values, to, to.length, span, parts[n].reports.length / examples.length);
      });
    }
    parameters.follow(total, rate, { words });
  }
}
