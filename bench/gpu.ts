// Training on this computer's GPU, beside its CPU and PyTorch. Usage: tsx bench/gpu.ts [models] [ranking] [peer]
import { availableParallelism } from 'node:os';
import { ourRates, peerRates, ratio } from './epoch-rates';
import { measure } from './processes';
import { exportOf, freshPath, lastWindowOf, run, runParts, table, WHOFIX, whofix } from './support';

const MODELS = ['atten-crnn', 'cbt-mf', 'grcnn', 'lightgcn', 'ncf', 'sgl'];
/** An epoch on a GPU can be too short to time alone. */
const PEER_EPOCHS = 15;
const CORES = availableParallelism();

async function train(project: string, model: string, backend: string, epochs: number) {
  const flags = ['--model', model, '--backend', backend, '--epochs', String(epochs), '--json', '--project', project];
  const { output, seconds, megabytes } = await measure([...WHOFIX, 'train', ...flags], CORES);
  const summary = JSON.parse(output);
  if (summary.backend !== backend) throw new Error(`${model} fell back on ${summary.backend}.`);
  return { rate: Math.round(summary.bugsPerSecond), seconds: seconds.toFixed(0), megabytes };
}

/** The largest difference in any probability, between the GPU's ranking of the queue and the CPU's. */
function disagreement(project: string, model: string): number {
  const [onGpu, onCpu] = ['webgpu', 'wasm'].map((backend) =>
    whofix(project, 'suggest', '--model', model, '--backend', backend, '--json')
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).candidates.map(({ probability }: { probability: number }) => probability)),
  );
  return Math.max(...onGpu.map((chance, n) => Math.abs(chance - onCpu[n])));
}

async function models(): Promise<void> {
  const row = table('Model', 'GPU bugs/s', 'CPU bugs/s', 'Ratio', 'GPU s', 'CPU s', 'GPU MB', 'Largest difference');
  const project = freshPath('gpu.whofix');
  whofix(project, 'import', exportOf('qooxdoo'));
  for (const model of MODELS) {
    const cpu = await train(project, model, 'wasm', 3);
    const gpu = await train(project, model, 'webgpu', 3);
    const gap = disagreement(project, model).toExponential(0);
    row(model, gpu.rate, cpu.rate, (gpu.rate / cpu.rate).toFixed(1), gpu.seconds, cpu.seconds, gpu.megabytes, gap);
  }
}

/** With no back end named, a long run starts on the CPU and moves to the GPU that `doctor` has found. */
async function ranking(): Promise<void> {
  const row = table('Back end', 'Seconds to rank every bug of qooxdoo');
  const project = freshPath('gpu.whofix');
  whofix(project, 'import', exportOf('qooxdoo'));
  run([...WHOFIX, 'doctor']);
  await train(project, 'atten-crnn', 'webgpu', 1);
  const command = [...WHOFIX, 'suggest', '--model', 'atten-crnn', '--file', exportOf('qooxdoo'), '--project', project];
  for (const flags of [['--backend', 'wasm'], ['--backend', 'webgpu'], []])
    row(flags[1] ?? 'auto', (await measure([...command, ...flags], CORES)).seconds.toFixed(1));
}

async function peer(): Promise<void> {
  const row = table('Tracker', 'PyTorch on CUDA', 'WebGPU', 'Ratio', 'First epoch', 'Its ratio', 'MB');
  for (const tracker of ['golang', 'qooxdoo']) {
    const { first, later, megabytes } = await ourRates(lastWindowOf(exportOf(tracker)), 'webgpu', PEER_EPOCHS, CORES);
    const theirs = await peerRates(tracker, 'cuda', PEER_EPOCHS, CORES);
    row(tracker, theirs.later, later, ratio(later, theirs.later), first, ratio(first, theirs.first), megabytes);
  }
}

await runParts({ models, ranking, peer });
