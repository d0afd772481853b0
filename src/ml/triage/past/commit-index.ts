// Inverted indexes from a file's, a folder's or a symbol's name, and from a word, to commits in order.

import { hashOf } from '../../../shared/hash';
import type { Commit } from '../../../shared/history';
import { Hashes, type HashesState, Names } from '../../numbering';
import { tokenise } from '../../text/tokens';
import { type Event, type Events, mergedEvents, NO_EVENTS } from './events';

export interface CommitIndex {
  logins: string[];
  /** Each commit, with its author among `logins`. */
  commits: Events;
  /** As they are written. */
  names: string[];
  /** Each commit's names. */
  files: Events;
  terms: HashesState;
  /** Each commit's terms. */
  words: Events;
}

const SYMBOL = /\w*(?:[a-z][A-Z]|_)\w+/g;

export const stemOf = (name: string): string => name.replace(/\..*/, '').toLowerCase();

export function indexCommits(all: Commit[]): CommitIndex {
  const [logins, names, terms] = [new Names(), new Names(), new Hashes()];
  const [commits, files, words]: Event[][] = [[], [], []];
  all.forEach(({ at, author, paths, subject }, commit) => {
    const parts = new Map(paths.flatMap((path) => path.split('/').slice(-3)).map((part) => [stemOf(part), part]));
    const text = `${subject} ${[...parts.keys()].slice(0, 12).join(' ')}`;
    commits.push([commit, logins.add(author), at]);
    for (const name of [...parts.values(), ...(subject.match(SYMBOL) ?? [])]) files.push([commit, names.add(name), at]);
    for (const term of new Set(tokenise(text).map((token) => token.term)))
      words.push([commit, terms.add(hashOf(term)), at]);
  });
  const sorted = (events: Event[]): Events => mergedEvents(NO_EVENTS, events);
  return {
    logins: logins.list,
    commits: sorted(commits),
    names: names.list,
    files: sorted(files),
    terms: terms.state,
    words: sorted(words),
  };
}
