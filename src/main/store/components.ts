import { getOrCreate, range } from '../../shared/collections';
import { componentKey } from '../../shared/history';
import type { Database } from './sqlite';

interface ComponentCount {
  product: string;
  component: string;
  bugs: number;
}

export type ComponentGuess = ComponentCount & { assignee: string | null };

/** Looking for each of more components than this takes longer than one reading of them all. */
const MOST_SOUGHT = 60;

/** A component's default assignee is guessed from this many of its newest bugs. */
const SAMPLE = 40;

/** How many bugs a component has, and some of them with their times of filing. The newest are always among those. */
type Filings = ComponentCount & { keys: number[]; times: number[] };

function keepNewest(filings: Filings): Filings {
  const { keys, times } = filings;
  const newest = range(keys.length)
    .sort((a, b) => times[b] - times[a] || keys[b] - keys[a])
    .slice(0, SAMPLE);
  return Object.assign(filings, { keys: newest.map((n) => keys[n]), times: newest.map((n) => times[n]) });
}

export class ComponentTally {
  private readonly products = new Map<string, Map<string, Filings>>();

  get filings(): Filings[] {
    return [...this.products.values()].flatMap((components) => [...components.values()]);
  }

  add(key: number, givenProduct: string | null, givenComponent: string | null, createdAt: number | null): void {
    const [product, component] = [givenProduct ?? '', givenComponent ?? ''];
    const components = getOrCreate(this.products, product, () => new Map<string, Filings>());
    const filings = getOrCreate(components, component, () => ({ product, component, bugs: 0, keys: [], times: [] }));
    filings.bugs++;
    filings.times.push(createdAt ?? 0);
    if (filings.keys.push(key) >= 8 * SAMPLE) keepNewest(filings);
  }
}

/** Of the mirror's bugs that meet the condition. */
export function tallyComponents(db: Database, bugs: string): ComponentTally {
  const tally = new ComponentTally();
  const select = `select key, product, component, createdAt from main.bug where ${bugs} and summary is not null`;
  for (const row of db.prepare<[], Parameters<ComponentTally['add']>>(select).raw().iterate()) tally.add(...row);
  return tally;
}

export function readComponents(db: Database): ComponentGuess[] {
  return db
    .prepare<[], ComponentGuess>('select product, component, bugs, guessedAssignee as assignee from component')
    .all();
}

type Sampled = ComponentCount & { keys: number[] };

function sampleSome(db: Database, before: ComponentTally, after: ComponentTally): Sampled[] {
  const stored = new Map(readComponents(db).map((each) => [componentKey(each), each.bugs]));
  const counts = new Map<string, ComponentCount>();
  for (const tally of [before, after]) {
    for (const { product, component, bugs: counted } of tally.filings) {
      const key = componentKey({ product, component });
      const bugs = (counts.get(key)?.bugs ?? stored.get(key) ?? 0) + (tally === after ? counted : -counted);
      counts.set(key, { product, component, bugs });
    }
  }
  const newestFirst = 'order by createdAt desc, key desc limit :limit';
  // Each half of the queue's index is read from its newest end, and only as far as it takes.
  const halves = [0, 1].map(
    (isOpen) => `select * from (select key, createdAt from bug where summary is not null and isOpen = ${isOpen}
      and coalesce(product, '') = :product and coalesce(component, '') = :component ${newestFirst})`,
  );
  const select = db.prepare<[object], number>(`${halves.join(' union all ')} ${newestFirst}`).pluck();
  return Array.from(counts.values(), ({ product, component, bugs }) => ({
    product,
    component,
    bugs,
    keys: select.all({ product, component, limit: Math.min(SAMPLE, bugs) }),
  }));
}

/**
 * Counts the touched components' bugs, and stores what `guess` makes of whom the newest were first assigned to.
 * With no `before`, `after` is of every bug.
 */
export function recountComponents(
  db: Database,
  before: ComponentTally | undefined,
  after: ComponentTally,
  guess: (firstAssignees: string[]) => string | null,
): void {
  const isWhole = !before || after.filings.length > MOST_SOUGHT;
  const sampled = isWhole
    ? (before ? tallyComponents(db, 'true') : after).filings.map(keepNewest)
    : sampleSome(db, before, after);
  const firstAssignee = db
    .prepare<[{ key: number }], string>(
      `select coalesce(
         (select removed from change where bug = :key and field = 'assigned_to' order by position),
         (select assignee from bug where key = :key), '')`,
    )
    .pluck();
  if (isWhole) db.exec('delete from component');
  const save = db.prepare('replace into component values (?, ?, ?, ?)');
  for (const { product, component, bugs, keys } of sampled)
    save.run(product, component, bugs, guess(keys.map((key) => firstAssignee.get({ key }) ?? '')));
  db.exec('delete from component where bugs = 0');
}
