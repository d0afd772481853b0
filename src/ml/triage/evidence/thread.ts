// Who has already spoken on the bug itself.
import { groupBy } from '../../../shared/collections';
import type { Remark } from '../../../shared/history';
import type { Query } from '../query';
import { contextFeatures, type Source } from './source';

const MEASURES: Record<string, (own: Remark[], thread: Remark[]) => number | boolean> = {
  commented: () => true,
  comments: (own) => Math.log(own.length),
  spokeLast: (own, all) => own.at(-1) === all.at(-1),
  asked: (own) => own.some(({ isQuestion }) => isQuestion),
  offered: (own) => own.some(({ offer }) => offer),
};
const SILENT = Object.keys(MEASURES).map(() => 0);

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
    {
      names: Object.keys(MEASURES).map((name) => `thread.${name}`),
      kind: 'thread',
      of({ thread: remarks, log }) {
        const byPerson = groupBy(remarks, ({ author }) => log.personOf(author));
        return (person) => {
          const own = byPerson.get(person);
          return own ? Object.values(MEASURES).map((measure) => Number(measure(own, remarks))) : SILENT;
        };
      },
    },
    contextFeatures({ 'thread.length': (query) => Math.log(1 + query.thread.length) }),
  ],
  reasons(query, person) {
    const how = involvementOf(query.thread, query.log.logins[person]);
    return how ? [{ text: SENTENCES[how], bugs: [], weight: 2 }] : [];
  },
};
