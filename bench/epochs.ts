// Trains Atten-CRNN, and prints each epoch's bugs a second. Usage: tsx bench/epochs.ts PROJECT BACKEND EPOCHS
import { resolve } from 'node:path';
import { Project } from '../src/main/app/project';
import { nodeHost } from '../src/main/cli/node-host';
import { compute } from '../src/main/jobs/compute';
import type { BackendName } from '../src/shared/backends';
import { getOrCreate, range } from '../src/shared/collections';
import type { Progress } from '../src/shared/task';

const [path, backend, epochs] = [process.argv[2], process.argv[3] as BackendName, Number(process.argv[4])];
const host = nodeHost(resolve('.'), false);
const project = new Project(path, host, { name: 'bench' }, { mayCreate: false });
const request = { model: 'atten-crnn', history: project.history(), backend, epochs, seed: 1 } as const;
project.close();

const marks = new Map<string, { fraction: number; at: number }[]>();
const onProgress = ({ stage, fraction }: Progress): void =>
  void getOrCreate(marks, stage, () => []).push({ fraction, at: performance.now() / 1000 });
const control = { signal: new AbortController().signal, onProgress, onNotice: console.error };
const { summary } = await compute(host, backend, 'train', request, control);
if (summary.backend !== backend) throw new Error(`Training fell back on ${summary.backend}.`);

// From an epoch's first report to its last, which leaves out the validation between epochs.
const rates = range(epochs).map((n) => {
  const [first, last] = [0, -1].map((end) => marks.get(`Epoch ${n + 1}`)?.at(end) ?? { fraction: 0, at: 0 });
  return (summary.examples * epochs * (last.fraction - first.fraction)) / (last.at - first.at);
});
console.log(JSON.stringify(rates));
