// The tables that compare the papers' models. Usage: tsx bench/papers.ts [TABLE...]
import { MODEL_INFO, MODEL_NAMES } from '../src/shared/models';
import { projectOf, whofix } from './support';

const NETWORKS = 'cnn lstm bilstm crnn atten-cnn atten-lstm atten-bilstm';
const ATTENTION = 'atten-crnn-sequence atten-crnn-both atten-crnn-spatial atten-crnn-self';
const BASELINES = 'cbr dbrnn-a grcnn bert lightgcn ncf sgl cbcf cbt-mf-no-text cbt-mf-no-graph cbt-mf-no-sampling';
const MODELS = MODEL_NAMES.filter((name) => MODEL_INFO[name].family !== 'Ablations');
const REPLAY = `--newest 2000 --width 64 --model ${MODELS.join(' ')}`;
const FOLDS = '--protocol folds --newest 2200 --width 64 --model atten-crnn';
const SPLIT = `--protocol split --newest 4000 --model cbt-mf ${BASELINES} fusion`;

const TABLES: Record<string, [tracker: string, flags: string]> = {
  'replay-qooxdoo': ['qooxdoo', REPLAY],
  'replay-golang': ['golang', REPLAY],
  folds: ['qooxdoo', `${FOLDS} ${NETWORKS} ${ATTENTION} fusion`],
  comments: ['qooxdoo', `--with-comments ${FOLDS}`],
  split: ['qooxdoo', SPLIT],
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES)) {
  const [tracker, flags] = TABLES[name];
  console.log(`## ${name}\n`);
  console.log(whofix(projectOf(tracker), 'evaluate', '--format', 'markdown', '--download', ...flags.split(' ')));
}
