// Fusion beside the tuned SVM when both get text alone, and when both stopped learning a year before.
import { mean } from '../src/shared/collections';
import { exportOf, PYTHON, run, TRACKERS, table } from './support';

const COMPARE = `
import json, sys
from baselines import PEERS
from score import as_of, rank
from windows import load, top_k, windows
bugs, handicap = load(sys.argv[1]), sys.argv[2]
if handicap == "text":
    for b in bugs:
        b.update(creator="", product="", component="", comments=[b["comments"][0] | {"creator": ""}])
ours, theirs, answers = [], [], []
for cut, known, ahead in windows(bugs):
    cut -= 365 * (handicap == "stale")
    train, test = [bugs[i] for i in known if bugs[i]["fixed"] < cut], [bugs[i] for i in ahead]
    if len(train) < 50:
        continue
    ranked, _ = rank("node bin/whofix.js", None, [as_of(b, cut) for b in bugs if b["filed"] < cut], [as_of(b, 0) for b in test])
    ours += [[c["login"] for c in candidates] for candidates in ranked]
    theirs += PEERS["svm-tuned"](train, test, cut)
    answers += [b["label"] for b in test]
print(json.dumps([top_k(r, answers)[k] for r in (ours, theirs) for k in ("top1", "top5")]))
`;

for (const handicap of ['text', 'stale']) {
  const row = table(handicap, 'Fusion Top-1', 'Fusion Top-5', 'SVM Top-1', 'SVM Top-5');
  const results = TRACKERS.map((tracker) => {
    const figures: number[] = JSON.parse(
      run([PYTHON, '-c', COMPARE, exportOf(tracker), handicap], { OMP_NUM_THREADS: '1' }),
    );
    row(tracker, ...figures.map((figure) => figure.toFixed(1)));
    return figures;
  });
  row('Mean', ...results[0].map((_, n) => mean(results.map((figures) => figures[n])).toFixed(1)));
}
