import * as tf from '@tensorflow/tfjs';
import { groupBy, range } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { joinRows } from '../../arithmetic';
import type { Model } from '../../model';
import type { Random } from '../../random';
import { tokenise } from '../../text/tokens';
import { normalisedAdjacency } from '../graph/adjacency';
import { cluster } from '../graph/clusters';
import { againstRandomBugs, bprLoss, embeddingModel, type Graph, type Plan, type Triple } from '../graph/embedding';
import type { Lesson } from '../published';
import { product } from '../tensor/products';
import { sparseProduct } from '../tensor/sparse';
import type { Layers, Shapes, Sparse } from '../tensor/types';
import { meanVector, termsOf } from '../text/word-vectors';

const USUAL = { layers: 2, sampling: 5, clusters: 40 };
const LEAK = 0.2;

export type Ablation = 'text' | 'graph' | 'sampling';

export function cleaned(text: string): string {
  return text.replace(/\b(?:0x[\da-f]+|[\da-f]*\d[\da-f]{6,})\b/gi, ' ').replace(/([a-z])([A-Z])/g, '$1 $2');
}

const bugTerms = (bug: Report): string[] =>
  termsOf({ ...bug, summary: cleaned(bug.summary), description: cleaned(bug.description) });

/** NGCF's layers, joined: h' = LeakyReLU(W1·(h + Σ h(v)) + W2·(h ⊙ Σ h(v))), with degree-normalised sums. */
export function propagate(layers: Layers, adjacency: Sparse, count: number): tf.Tensor2D {
  const outputs = [layers.nodes];
  for (const n of range(count)) {
    const around = sparseProduct(adjacency, outputs[n]);
    const sum = tf.add<tf.Tensor2D>(
      product(tf.add(outputs[n], around), layers[`sum${n}`]),
      product(tf.mul(outputs[n], around), layers[`affinity${n}`]),
    );
    outputs.push(tf.leakyRelu(sum, LEAK));
  }
  return tf.concat(outputs, 1);
}

/** For each fix, `scale` more bugs of its prototype as positives, each against a bug of another prototype. */
export function sampleByPrototype({ edges }: Graph, prototypes: number[], scale: number, random: Random): Triple[] {
  const members = groupBy(edges.keys(), (n) => prototypes[n]);
  const any = (items: number[]): number => items[Math.floor(random() * items.length)];
  const everyone = [...edges.keys()];
  return edges.flatMap(([person], fix) =>
    range(members.size > 1 ? scale : 0).map((): Triple => {
      let stranger = fix;
      while (prototypes[stranger] === prototypes[fix]) stranger = any(everyone);
      return [person, edges[any(members.get(prototypes[fix]) ?? [])][1], edges[stranger][1]];
    }),
  );
}

async function plan(graph: Graph, lesson: Lesson, without?: Ablation): Promise<Plan> {
  const { options, random, task } = lesson;
  const names = lesson.people.map((login) => tokenise(cleaned(login)).map(({ term }) => term));
  const { vocabulary, vectors } = await lesson.words(bugTerms, graph.width);
  const vectorOf = (terms: string[]): Float32Array => meanVector(vectors, vocabulary.encode(terms));
  const bugs = lesson.fixes.map(({ bug }) => vectorOf(bugTerms(bug)));
  const scale = without === 'sampling' ? 0 : (options.sampling ?? USUAL.sampling);
  const prototypes = scale > 0 ? (await cluster(bugs, options.clusters ?? USUAL.clusters, random, task)).labels : [];

  const depth = without === 'graph' ? 0 : (options.layers ?? USUAL.layers);
  const adjacency = normalisedAdjacency(graph.nodes, graph.edges);
  const shapes: Shapes = { nodes: [graph.nodes, vectors.width] };
  for (const name of range(depth).flatMap((n) => [`sum${n}`, `affinity${n}`]))
    shapes[name] = [vectors.width, vectors.width];
  return {
    shapes,
    weights: without === 'text' ? {} : { nodes: joinRows([...names.map(vectorOf), ...bugs]) },
    triples: () => [...againstRandomBugs(graph, 1, random), ...sampleByPrototype(graph, prototypes, scale, random)],
    embed: (layers) => propagate(layers, adjacency, depth),
    loss: bprLoss,
  };
}

export function cbtMf(without?: Ablation): Model {
  return embeddingModel((graph, lesson) => plan(graph, lesson, without));
}
