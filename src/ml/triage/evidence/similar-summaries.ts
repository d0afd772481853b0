// Nearest neighbours again, by the summary's character 4-grams. They match where whole words are few or misspelt.
import { Best } from '../../search';
import { daysBetween, decayTable } from '../decay';
import { SHINGLE_MATCHES, wordMatchesOf } from '../query';
import { castVotes, OTHER_COMPONENT } from './similar-bugs';
import type { Source } from './source';

const ACTIONS = ['fix', 'comment'] as const;
const NEIGHBOURS = 30;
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
    const { facts, groups, time, filed } = query;
    const [{ cosines, bugs }, words] = [SHINGLE_MATCHES[0](query), wordMatchesOf(query).cosines];
    const components = facts.groups.component.ofBug;
    const best = new Best(NEIGHBOURS);
    for (let n = 0; n < bugs.length; n++) {
      const bug = bugs[n];
      const similarity = 0.75 * cosines[bug] + 0.375 * words[bug];
      if (similarity <= best.floor || bug >= filed) continue;
      const nearness = components[bug] === groups.component ? 1 : OTHER_COMPONENT;
      best.offer(bug, similarity * nearness * DECAY[daysBetween(facts.filedAt[bug], time)]);
    }
    for (const [counter, action] of ACTIONS.entries()) castVotes(query, best, action, tally, first + counter);
  },
};
