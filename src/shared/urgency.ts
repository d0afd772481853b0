/** The usual names of severities and priorities, in lower case, from the most urgent down. */
export const URGENCY_LEVELS = [
  ['p0', 'immediate', 'showstopper'],
  ['blocker', 's1', 'p1', 'highest', 'urgent'],
  ['critical', 's2', 'crash', 'grave'],
  ['major', 'p2', 'high'],
  ['normal', 's3', 'p3', 'medium'],
  ['minor', 's4', 'p4', 'low'],
  ['trivial', 'p5', 'lowest'],
  ['enhancement', 'wishlist'],
];

/** A name that is blank or unknown counts as normal. */
export const NORMAL_URGENCY = 4;

/** This level and those above it are severe. */
export const LEAST_SEVERE = 2;

/** Lower is more urgent. */
export function rankOfUrgency(name: string | null): number {
  const level = URGENCY_LEVELS.findIndex((names) => names.includes(name?.toLowerCase() ?? ''));
  return level < 0 ? NORMAL_URGENCY : level;
}
