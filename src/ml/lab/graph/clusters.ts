import { range, sum } from '../../../shared/collections';
import type { Task } from '../../../shared/task';
import { addScaled, dot } from '../../arithmetic';
import type { Random } from '../../random';

const MOST_ROUNDS = 12;

function squaredDistance(a: Float32Array, b: Float32Array): number {
  return Math.max(0, dot(a, 0, a, 0, a.length) - 2 * dot(a, 0, b, 0, a.length) + dot(b, 0, b, 0, a.length));
}

export function nearestCentre(centres: Float32Array[], point: Float32Array): number {
  const distances = centres.map((centre) => squaredDistance(centre, point));
  return distances.indexOf(Math.min(...distances));
}

/** Each next centre is drawn in proportion to its squared distance from those so far. Equal points give fewer. */
function spreadCentres(points: Float32Array[], count: number, random: Random): Float32Array[] {
  const centres = [points[Math.floor(random() * points.length)]];
  const distances = points.map((point) => squaredDistance(point, centres[0]));
  while (centres.length < count && sum(distances) > 1e-6) {
    let lot = random() * sum(distances);
    const centre = points.find((_, n) => {
      lot -= distances[n];
      return lot < 0;
    });
    if (!centre) break;
    centres.push(centre);
    for (const [n, point] of points.entries()) distances[n] = Math.min(distances[n], squaredDistance(point, centre));
  }
  return centres;
}

/** K-means++. `labels` gives each point's centre. */
export async function cluster(
  points: Float32Array[],
  count: number,
  random: Random,
  task: Task,
): Promise<{ centres: Float32Array[]; labels: number[] }> {
  let centres = spreadCentres(points, count, random);
  let labels = points.map((point) => nearestCentre(centres, point));
  for (const round of range(MOST_ROUNDS)) {
    await task.report({ stage: 'Finding topics', fraction: round / MOST_ROUNDS });
    const sums = centres.map(({ length }) => new Float32Array(length));
    const sizes = centres.map(() => 0);
    for (const [n, point] of points.entries()) {
      addScaled(sums[labels[n]], 0, point, 0, point.length, 1);
      sizes[labels[n]]++;
    }
    centres = sums.map((total, n) => (sizes[n] > 0 ? total.map((value) => value / sizes[n]) : centres[n]));
    const before = labels;
    labels = points.map((point) => nearestCentre(centres, point));
    if (labels.every((label, n) => label === before[n])) break;
  }
  return { centres, labels };
}
