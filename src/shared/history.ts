/** All that a model may read of the bug that it ranks. */
export interface Report {
  /** Empty for a report that is not filed yet. */
  id: string;
  summary: string;
  description: string;
  product: string;
  component: string;
  reporter: string;
  filedAt: number | null;
}

/** A bug as it was filed, and what became of it. */
export interface PastBug extends Report {
  filedAt: number;
  closedAt: number | null;
  /** Set when the bug was FIXED by a known person. */
  fixer: string | null;
  /** The person who held the bug when it was closed without a fix. */
  closedUnder: string | null;
  /** Where the bug is now, if not where it was filed. */
  movedTo: Pick<Report, 'product' | 'component'> | null;
  comments: { author: string; at: number }[];
}

export type FixedBug = PastBug & { fixer: string; closedAt: number };

export interface History {
  /** In order of filing. */
  bugs: PastBug[];
  /** The mirror's last sustained activity. */
  now: number;
  /** Placeholders and bots. */
  nonPeople: string[];
}

export function isFixed(bug: PastBug): bug is FixedBug {
  return bug.fixer !== null && bug.closedAt !== null;
}

/** The bug without what became of it. */
export function reportOf({ id, summary, description, product, component, reporter, filedAt }: Report): Report {
  return { id, summary, description, product, component, reporter, filedAt };
}

/** Many products have a "General", so a component is a product and a name. */
export function componentKey({ product, component }: Pick<Report, 'product' | 'component'>): string {
  return `${product}\n${component}`;
}
