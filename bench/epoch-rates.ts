// Bugs a second at which Whofix and PyTorch train Atten-CRNN, by the clock.
import { delimiter } from 'node:path';
import type { BackendName } from '../src/shared/backends';
import { mean } from '../src/shared/collections';
import { sharedPath } from '../test/support/shared-data';
import { measure } from './processes';
import { exportOf, PYTHON } from './support';

/** The app has Node 24, so training is timed under the last of WHOFIX_OTHER_NODES, if that is set. */
export const NODE = process.env.WHOFIX_OTHER_NODES?.split(delimiter).at(-1) ?? process.execPath;

export interface Rates {
  first: number;
  /** Over all the epochs after the first. */
  later: number;
  megabytes: number;
}

/** Moves the peer's network and batches to the GPU, and makes its clock wait for the device. */
const ON_GPU = `
pad, loss, weights = torch.nn.utils.rnn.pad_sequence, torch.nn.functional.cross_entropy, torch.nn.Module.parameters
torch.nn.utils.rnn.pad_sequence = lambda *rows, **how: pad(*rows, **how).cuda()
torch.nn.functional.cross_entropy = lambda logits, answers: loss(logits, answers.cuda())
torch.nn.Module.parameters = lambda network: weights(network.cuda())
clock = lambda: (torch.cuda.synchronize(), time.perf_counter())[1]`;

/** Prints the peer's rate in each epoch. It shuffles twice before an epoch, and times the end. */
const byEpoch = (setUp: string): string => `
import runpy, sys, time, torch
marks, shuffle, clock = [], torch.randperm, time.perf_counter
${setUp}
torch.randperm = lambda count: (marks.append((clock(), count)), shuffle(count))[1]
time.process_time = lambda: (marks.append((clock(), 0)), marks[-1][0])[1]
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name='__main__')
marks = marks[-2 * int(sys.argv[2]) - 1:]
print([marks[0][1] / (marks[n + 2][0] - marks[n][0]) for n in range(0, len(marks) - 1, 2)])`;

async function ratesOf(...run: Parameters<typeof measure>): Promise<Rates> {
  const { output, megabytes } = await measure(...run);
  const [first, ...later]: number[] = JSON.parse(output.trim().split('\n').at(-1) ?? '');
  return { first: Math.round(first), later: Math.round(1 / mean(later.map((rate) => 1 / rate))), megabytes };
}

export function ourRates(project: string, backend: BackendName, epochs: number, cores: number): Promise<Rates> {
  return ratesOf([NODE, '--import', 'tsx', 'bench/epochs.ts', project, backend, String(epochs)], cores);
}

export function peerRates(tracker: string, device: 'cpu' | 'cuda', epochs: number, cores: number): Promise<Rates> {
  const script = [sharedPath('peers/atten_crnn_torch.py'), exportOf(tracker), String(epochs), '1'];
  return ratesOf([PYTHON, '-c', byEpoch(device === 'cuda' ? ON_GPU : ''), ...script], cores, { BUCKET: '1' });
}

export const ratio = (ours: number, theirs: number): string => (ours / theirs).toFixed(2);
