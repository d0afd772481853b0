import type { Delivery } from '../../shared/decisions';
import type { Database } from './sqlite';

export function findDelivery(db: Database, origin: string): Delivery | undefined {
  return db.prepare<[string], Delivery>('select state, detail from delivery where origin = ?').get(origin);
}

export function saveDelivery(db: Database, origin: string, { state, detail }: Delivery): void {
  db.prepare('replace into delivery values (?, ?, ?)').run(origin, state, detail);
}
