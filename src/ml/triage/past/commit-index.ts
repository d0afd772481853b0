// Two indexes of the commits: by the names of their files, folders and symbols, and by their text.

import type { Commit, Report } from '../../../shared/history';
import { type HashesState, Names } from '../../numbering';
import { TermReader } from '../../text/term-reader';
import { type IndexState, TextIndex } from '../../text/text-index';
import { type Event, type Events, mergedEvents, NO_EVENTS } from './events';

export interface CommitIndex {
  logins: string[];
  /** Each commit, with its author among `logins`. */
  commits: Events;
  /** As they are written. */
  names: string[];
  /** Each commit's names. */
  files: Events;
  /** Each commit as a report, whose summary is its subject and whose description is its names. */
  text: { terms: HashesState; index: IndexState };
}

const SYMBOL = /\w*(?:[a-z][A-Z]|_)\w+/g;
const MOST_NAMES_READ = 20;
const NO_REPORT = { product: '', component: '', reporter: '', filedAt: null };

export const stemOf = (name: string): string => name.replace(/\..*/, '').toLowerCase();

export function indexCommits(all: Commit[]): CommitIndex {
  const [logins, names] = [new Names(), new Names()];
  const [commits, files]: Event[][] = [[], []];
  const reports = all.map(({ at, author, paths, subject }, commit): Report => {
    const parts = new Map(paths.flatMap((path) => path.split('/').slice(-3)).map((part) => [stemOf(part), part]));
    commits.push([commit, logins.add(author), at]);
    for (const name of [...parts.values(), ...(subject.match(SYMBOL) ?? [])]) files.push([commit, names.add(name), at]);
    const description = [...parts.values()].slice(0, MOST_NAMES_READ).join(' ');
    return { ...NO_REPORT, id: '', summary: subject, description };
  });
  const { reader, state } = new TextIndex(reports, new TermReader(new Set()));
  return {
    logins: logins.list,
    commits: mergedEvents(NO_EVENTS, commits),
    names: names.list,
    files: mergedEvents(NO_EVENTS, files),
    text: { terms: reader.ids.state, index: state },
  };
}
