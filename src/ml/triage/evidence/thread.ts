// Who has already spoken on the bug itself.
import type { Remark } from '../../../shared/history';
import type { Query } from '../query';
import { contextFeature, type Feature, type Source } from './source';

function feature(name: string, measure: (own: Remark[], thread: Remark[]) => number | boolean): Feature {
  return {
    name: `thread.${name}`,
    kind: 'thread',
    of: ({ thread, log }) =>
      thread.length === 0
        ? () => 0
        : (person) =>
            Number(
              measure(
                thread.filter(({ author }) => author === log.logins[person]),
                thread,
              ),
            ),
  };
}

const SENTENCES = {
  patched: 'Offered a patch for this bug',
  volunteered: 'Offered to take this bug',
  asked: 'Asked a question on this bug',
  commented: 'Commented on this bug',
};

/** The most that the person did in the thread. */
export function involvementOf(thread: Remark[], login: string): keyof typeof SENTENCES | null {
  const own = thread.filter(({ author }) => author === login);
  if (own.some(({ offer }) => offer === 'patch')) return 'patched';
  if (own.some(({ offer }) => offer)) return 'volunteered';
  return own.some(({ isQuestion }) => isQuestion) ? 'asked' : own.length > 0 ? 'commented' : null;
}

export const thread: Source = {
  propose: ({ thread: remarks, log }: Query) => remarks.map(({ author }) => [log.personOf(author), 5]),
  features: [
    feature('commented', (own) => own.length > 0),
    feature('comments', (own) => Math.log(Math.max(1, own.length))),
    feature('spokeLast', (own, all) => own.at(-1) === all.at(-1)),
    feature('asked', (own) => own.some(({ isQuestion }) => isQuestion)),
    feature('offered', (own) => own.some(({ offer }) => offer)),
    contextFeature('thread.length', (query) => Math.log(1 + query.thread.length)),
  ],
  reasons(query, person) {
    const how = involvementOf(query.thread, query.log.logins[person]);
    return how ? [{ text: SENTENCES[how], bugs: [], weight: 2 }] : [];
  },
};
