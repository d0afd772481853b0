import type { ValidInput } from '../../shared/api';
import type { QueuePage, QueueRow } from '../../shared/views';
import type { Database } from './sqlite';

const UNTRIAGED = `(
  coalesce(assignee, '') = ''
  or assignee in (select login from account where kind <> 'person')
  or (upper(coalesce(status, '')) not in ('ASSIGNED', 'IN_PROGRESS')
      and (coalesce(product, ''), coalesce(component, ''), assignee) in (select product, component, defaultAssignee from component))
)`;

/** Quotes each word, so that nothing the lead types is read as search syntax. */
function prefixQuery(search: string): string {
  return search
    .split(/\s+/)
    .map((word) => `"${word.replace(/["\0]/g, ' ')}"*`)
    .join(' ');
}

/** Open bugs, newest first. */
export function readQueue(db: Database, { view, search, offset, limit }: ValidInput<'queue'>): QueuePage {
  const text = search.trim();
  const conditions = ['isOpen'];
  if (view === 'untriaged') conditions.push(UNTRIAGED);
  if (text) conditions.push('(id = :text or key in (select rowid from bug_text where bug_text match :query))');
  const source = `from bug where ${conditions.join(' and ')}`;
  const values = { text, query: prefixQuery(text), offset, limit: limit ?? -1 };
  return {
    total: db.prepare<[object], number>(`select count(*) ${source}`).pluck().get(values) ?? 0,
    rows: db
      .prepare<[object], QueueRow>(
        `select id, summary, product, component, createdAt ${source} order by createdAt desc, key desc limit :limit offset :offset`,
      )
      .all(values),
  };
}
