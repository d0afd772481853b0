// Speed beside the peers, on the same cores. Usage: tsx bench/peers.ts [training] [words] [fusion] [import]
import { delimiter } from 'node:path';
import { mean } from '../src/shared/collections';
import { sharedPath } from '../test/support/shared-data';
import { measure } from './processes';
import { exportOf, freshPath, LAST_WINDOW, lastWindowOf, PYTHON, quantile, runParts, table, WHOFIX } from './support';

const EPOCHS = '3';
/** The app has Node 24, so training is timed under the last of WHOFIX_OTHER_NODES, if that is set. */
const NODE = process.env.WHOFIX_OTHER_NODES?.split(delimiter).at(-1) ?? process.execPath;

/** Prints the peer's bugs a second in each epoch, by the clock. It shuffles twice before an epoch, and times the end. */
const PEER_BY_EPOCH = `
import runpy, sys, time, torch
marks, shuffle = [], torch.randperm
torch.randperm = lambda count: (marks.append((time.perf_counter(), count)), shuffle(count))[1]
time.process_time = lambda: (marks.append((time.perf_counter(), 0)), marks[-1][0])[1]
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name='__main__')
marks = marks[-2 * ${EPOCHS} - 1:]
print([marks[0][1] / (marks[n + 2][0] - marks[n][0]) for n in range(0, len(marks) - 1, 2)])`;

function ratesIn(output: string): { first: number; later: number } {
  const [first, ...later]: number[] = JSON.parse(output.trim().split('\n').at(-1) ?? '');
  return { first: Math.round(first), later: Math.round(1 / mean(later.map((rate) => 1 / rate))) };
}

async function training(): Promise<void> {
  const row = table('Tracker', 'Cores', 'Back end', 'PyTorch', 'Whofix', 'Ratio', 'First epoch', 'Its ratio', 'MB');
  for (const tracker of ['golang', 'qooxdoo']) {
    const project = lastWindowOf(exportOf(tracker));
    const peer = [PYTHON, '-c', PEER_BY_EPOCH, sharedPath('peers/atten_crnn_torch.py'), exportOf(tracker), EPOCHS, '1'];
    for (const cores of [1, 2]) {
      const theirs = ratesIn((await measure(peer, cores, { BUCKET: '1' })).output);
      for (const backend of ['wasm', 'native']) {
        const command = [NODE, '--import', 'tsx', 'bench/epochs.ts', project, backend, EPOCHS];
        const { output, megabytes } = await measure(command, cores);
        const { first, later } = ratesIn(output);
        const ratios = [later / theirs.later, first / theirs.first].map((ratio) => ratio.toFixed(2));
        row(tracker, cores, backend, theirs.later, later, ratios[0], first, ratios[1], megabytes);
      }
    }
  }
}

/** The other models that learn word vectors. They have no peer. */
async function words(): Promise<void> {
  const row = table('Model', 'Seconds to train on qooxdoo', 'MB');
  const project = lastWindowOf(exportOf('qooxdoo'));
  for (const model of ['cbt-mf', 'grcnn', 'cbcf']) {
    const flags = ['--model', model, '--backend', 'wasm', '--project', project];
    const { seconds, megabytes } = await measure([NODE, WHOFIX[1], 'train', ...flags]);
    row(model, seconds.toFixed(1), megabytes);
  }
}

async function fusion(): Promise<void> {
  const row = table('Cores', 'Whofix s', 'SVM s', 'Ratio', 'Whofix MB');
  const project = lastWindowOf(exportOf('eclipse'));
  const fit = `${LAST_WINDOW}import time, sklearn.svm, baselines
start = time.perf_counter()
baselines.svm([bugs[i] for i in known], [bugs[ahead[0]]], cut)
print(time.perf_counter() - start)`;
  for (const cores of [1, 2]) {
    const { seconds, megabytes } = await measure([...WHOFIX, 'train', '--project', project], cores);
    const theirs = Number((await measure([PYTHON, '-c', fit, exportOf('eclipse')], cores)).output);
    row(cores, seconds.toFixed(1), theirs.toFixed(1), (theirs / seconds).toFixed(2), megabytes);
  }
}

async function importing(): Promise<void> {
  const row = table('Tracker', 'Cores', 'Whofix s', 'Python s', 'Ratio', 'Whofix MB');
  for (const tracker of ['eclipse', 'xamarin']) {
    for (const cores of [1, 2]) {
      const tries: number[][] = [];
      while (tries.length < 3) {
        const ours = await measure(
          [...WHOFIX, 'import', exportOf(tracker), '--project', freshPath('import.whofix')],
          cores,
        );
        const theirs = await measure([PYTHON, sharedPath('peers/import_baseline.py'), exportOf(tracker)], cores);
        tries.push([ours.seconds, theirs.seconds, ours.megabytes]);
      }
      const [ours, theirs, megabytes] = [0, 1, 2].map((n) =>
        quantile(
          tries.map((each) => each[n]),
          0.5,
        ),
      );
      row(tracker, cores, ours.toFixed(1), theirs.toFixed(1), (theirs / ours).toFixed(2), megabytes);
    }
  }
}

await runParts({ training, words, fusion, import: importing });
