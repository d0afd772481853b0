import { range } from '../../../shared/collections';
import { seededRandom, uniformArray } from '../../random';
import type { Runtime } from '../../runtime';
import { workersFor } from '../classifier/training';

const [VOCABULARY, WORD_WIDTH, PEOPLE, BATCH, WORDS_PER_REPORT] = [5000, 300, 100, 128, 70];
const TIMED_MS = 1500;

/** Bugs a second at which the running back end trains Atten-CRNN, on invented reports with Zipf's word counts. */
export async function measurePace(runtime: Runtime): Promise<number> {
  const random = seededRandom(1);
  const blueprint = {
    design: { text: 'channel', sequence: 'plain' },
    wordWidth: WORD_WIDTH,
    width: undefined,
  } as const;
  const workers = workersFor(blueprint, uniformArray(VOCABULARY * WORD_WIDTH, 0.3, random), PEOPLE, random, runtime);
  const report = (): Int32Array => new Int32Array(WORDS_PER_REPORT).map(() => VOCABULARY ** random());
  const step = (): Promise<void> =>
    workers.learn(
      range(BATCH).map((n) => ({ words: report(), answer: n % PEOPLE })),
      1e-3,
      random,
    );
  // The first step compiles, and reading the weights waits for a GPU to catch up.
  await step();
  await workers.parameters.read();
  const started = performance.now();
  let steps = 0;
  for (; performance.now() - started < TIMED_MS; steps++) await step();
  await workers.parameters.read();
  return (1000 * steps * BATCH) / (performance.now() - started);
}
