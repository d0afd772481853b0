// Nearest neighbours again, by the summary's character 4-grams. They match where whole words are few or misspelt.
import { Best } from '../../search';
import { daysBetween, decayTable } from '../decay';
import { SHINGLE_INDEXES } from './near-copies';
import { cosinesOf, OTHER_COMPONENT } from './similar-bugs';
import type { Source } from './source';

const ACTIONS = ['fix', 'comment'] as const;
const NEIGHBOURS = 30;
/** Older bugs have decayed too far to be worth a look. */
const REACH = 6000;
const DECAY = decayTable(360);

export const similarSummaries: Source = {
  counters: ACTIONS.map((action) => ({
    name: `summaries.${action}`,
    kind: 'similar',
    strength: 1,
    hasAmount: true,
    hasTotal: false,
  })),
  count(query, tally, first) {
    const { past, report, time, log, filed, itself } = query;
    const index = SHINGLE_INDEXES[0](past);
    const shingles = index.search(index.vectorOf(report, filed, itself >= 0 && itself < filed), filed);
    const words = cosinesOf(query);
    const best = new Best(NEIGHBOURS);
    for (let bug = filed - 1; bug >= 0 && bug >= filed - REACH; bug--) {
      const similarity = shingles[bug] + 0.5 * words[bug];
      if (similarity <= best.floor || bug === itself) continue;
      const score = similarity * DECAY[daysBetween(index.filedAt[bug], time)];
      if (score > best.floor)
        best.offer(bug, log.bugs[bug].component === report.component ? score : OTHER_COMPONENT * score);
    }
    best.items.forEach((bug, n) => {
      for (const [counter, action] of ACTIONS.entries())
        for (const { person, at } of log.eventsOf(bug, action))
          if (at < time) tally.add(person, first + counter, 5 * best.scores[n] ** 2);
    });
  },
};
