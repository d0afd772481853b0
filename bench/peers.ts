// Speed beside the peers, on the same cores. Usage: tsx bench/peers.ts [training] [words] [fusion] [import]
import { sharedPath } from '../test/support/shared-data';
import { NODE, ourRates, peerRates, ratio } from './epoch-rates';
import { measure } from './processes';
import { exportOf, freshPath, LAST_WINDOW, lastWindowOf, PYTHON, quantile, runParts, table, WHOFIX } from './support';

const EPOCHS = 3;

async function training(): Promise<void> {
  const row = table('Tracker', 'Cores', 'Back end', 'PyTorch', 'Whofix', 'Ratio', 'First epoch', 'Its ratio', 'MB');
  for (const tracker of ['golang', 'qooxdoo']) {
    const project = lastWindowOf(exportOf(tracker));
    for (const cores of [1, 2]) {
      const theirs = await peerRates(tracker, 'cpu', EPOCHS, cores);
      for (const backend of ['wasm', 'native'] as const) {
        const { first, later, megabytes } = await ourRates(project, backend, EPOCHS, cores);
        const ratios = [ratio(later, theirs.later), ratio(first, theirs.first)];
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
