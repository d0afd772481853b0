// Speed beside the peers, on the same cores. Usage: tsx bench/peers.ts [training] [fusion] [import]
import { delimiter } from 'node:path';
import { sharedPath } from '../test/support/shared-data';
import { measure } from './processes';
import {
  exportOf,
  freshPath,
  LAST_WINDOW,
  lastWindowOf,
  PYTHON,
  quantile,
  run,
  runParts,
  table,
  WHOFIX,
} from './support';

const EPOCHS = '1';
/** A newer V8 runs the kernels' loops much faster, so training is timed under each Node on offer. */
const NODES = [process.execPath, ...(process.env.WHOFIX_OTHER_NODES?.split(delimiter) ?? [])];

/** The peers time themselves in CPU seconds, which would hide what a second core gains them. */
const byTheClock = (script: string, ...args: string[]): string[] => [
  PYTHON,
  '-c',
  "import runpy, sys, time; time.process_time = time.perf_counter; sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')",
  sharedPath('peers', script),
  ...args,
];

async function training(): Promise<void> {
  const row = table('Tracker', 'Back end', 'Cores', 'Node', 'Whofix bugs/s', 'PyTorch bugs/s', 'Ratio', 'Whofix MB');
  for (const tracker of ['golang', 'qooxdoo']) {
    const project = lastWindowOf(exportOf(tracker));
    const peer = byTheClock('atten_crnn_torch.py', exportOf(tracker), EPOCHS, '1');
    for (const [backend, BUCKET] of [
      ['wasm', ''],
      ['native', '1'],
    ]) {
      const train = `train --model atten-crnn --epochs ${EPOCHS} --backend ${backend} --json --project`.split(' ');
      for (const cores of [1, 2]) {
        const theirs = JSON.parse((await measure(peer, cores, { BUCKET })).output).bugs_per_cpu_s;
        for (const node of NODES) {
          const { output, megabytes } = await measure([node, WHOFIX[1], ...train, project], cores);
          const ours = JSON.parse(output).bugsPerSecond;
          const [version] = run([node, '--version']).slice(1).split('.');
          row(tracker, backend, cores, version, ours.toFixed(0), theirs, (ours / theirs).toFixed(2), megabytes);
        }
      }
    }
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

await runParts({ training, fusion, import: importing });
