import { existsSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { readWordVectors } from '../../src/main/jobs/word2vec-file';
import { comparisonTable } from '../../src/shared/comparison';
import { basisOf, verdictOn } from '../../src/shared/verdicts';
import { ADA, AREAS, BO, plantedTracker } from '../support/planted';
import { loginsOf, projectWith, scratchFolder } from '../support/project';

const tracker = plantedTracker({ fixed: 275 });

test('any trained model can be made the one in use', async () => {
  const project = await projectWith(tracker);
  await expect(project.call('chooseModel', { model: 'cbr' })).rejects.toThrow('CBR has not been trained');
  await project.run('startTraining', { model: 'cbr' });
  await project.call('chooseModel', { model: 'cbr' });
  const suggestion = await project.suggest(276);
  expect([suggestion.model, loginsOf(suggestion)[0]]).toEqual(['cbr', ADA]);
});

test('a cancelled evaluation goes on where it stopped', async () => {
  const { app, call } = await projectWith(tracker);
  const request = { models: ['cbr'], protocol: 'folds' };
  const first = await call('startEvaluation', request);
  const cancelling = ({ stage }) => stage.includes('round 4') && call('cancelJob', { id: first.jobId });
  await expect(app.finishJob(first.jobId, cancelling)).rejects.toThrow('Cancelled');

  const stages = [];
  const { models } = await app.finishJob((await call('startEvaluation', request)).jobId, ({ stage }) =>
    stages.push(stage),
  );
  expect(stages.filter((stage) => /round [123] /.test(stage))).toEqual([]);
  expect(models[0].byRound.map(({ bugs }) => bugs)).toEqual(Array(10).fill(25));
});

test('later comments give the answer away, and a result that read them says so', async () => {
  const signed = tracker.map((bug, n) => ({
    ...bug,
    summary: 'It fails',
    comments: bug.comments.map((comment, at) => ({ ...comment, text: at > 0 ? AREAS[bug.owner][0] : `Window ${n}` })),
  }));
  const { run } = await projectWith(signed);
  const [honest, leaking] = [
    await run('startEvaluation', { models: ['cbr'] }),
    await run('startEvaluation', { models: ['cbr'], withComments: true }),
  ];
  expect(honest.models[0].all.top[0]).toBeLessThan(0.5);
  expect(leaking.models[0].all.top[0]).toBe(1);
  expect([honest, leaking].map((each) => comparisonTable(each, 'markdown').includes('LEAKING'))).toEqual([false, true]);
});

test('BERT says what it lacks, and fetches nothing unasked', async () => {
  const { run } = await projectWith(tracker);
  const lack = existsSync('node_modules/@huggingface/transformers')
    ? /is not on this computer/
    : /npm install --no-save/;
  await expect(run('startTraining', { model: 'bert' })).rejects.toThrow(lack);
});

describe('a word2vec file', () => {
  const entries = Object.values(AREAS).flatMap((words, n) =>
    words.map((word) => [word, [0, 1, 2, 3].map((at) => Number(at === n) - 0.25)]),
  );
  const header = `${entries.length} 4\n`;
  const text = header + entries.map(([word, vector]) => `${word} ${vector.join(' ')} \n`).join('');
  const binary = Buffer.concat(
    [header, ...entries.flatMap(([word, vector]) => [`${word} `, Float32Array.from(vector).buffer, '\n'])].map((part) =>
      Buffer.from(part),
    ),
  );

  async function read(name, content) {
    const found = [];
    for await (const { word, vector } of readWordVectors(scratchFolder().write(name, content)))
      found.push([word, [...vector()]]);
    return found;
  }

  test('is read in either form, and refused if cut short or foreign', async () => {
    expect(await read('words.txt', text)).toEqual(entries);
    expect(await read('words.bin.gz', gzipSync(binary))).toEqual(entries);
    await expect(read('words.bin', binary.subarray(0, -9))).rejects.toThrow('not a whole word2vec file');
    await expect(read('words.txt', 'id,summary\n')).rejects.toThrow('not a whole word2vec file');
  });

  test('starts a network', async () => {
    const project = await projectWith(tracker);
    await project.run('startTraining', { model: 'cnn', epochs: 3, wordVectors: project.write('words.txt', text) });
    expect(loginsOf(await project.suggest(276, { model: 'cnn' }))[0]).toBe(ADA);
  });
});

test('Atten-CRNN advises Fusion where it knows what Fusion cannot', async () => {
  // Word order in the description alone tells the two fixers apart, and Fusion reads words as a bag.
  const ordered = plantedTracker({ fixed: 900, areas: { [ADA]: ['a'], [BO]: ['b'] } }).map((bug) => ({
    ...bug,
    summary: 'It fails',
    comments: [
      { text: bug.owner === ADA ? 'north river south bridge' : 'south river north bridge' },
      ...bug.comments.slice(1),
    ],
  }));
  const project = await projectWith(ordered, { train: true });
  const chancesOfOwners = () =>
    Promise.all(
      [ADA, BO].map(
        async (owner, n) =>
          (await project.suggest(901 + n)).candidates.find(({ login }) => login === owner).probability,
      ),
    );
  const before = await chancesOfOwners();
  await project.run('startTraining', { model: 'atten-crnn', width: 16, epochs: 6 });
  await project.run('startTraining');
  for (const [n, chance] of (await chancesOfOwners()).entries()) expect(chance).toBeGreaterThan(before[n] + 0.15);
  const [{ explanation }] = (await project.suggest(901, { explain: true })).candidates;
  expect(explanation.parts.at(-1).label).toBe('Atten-CRNN');
});

test("Accuracy's measurement and the Lab's are kept apart, and it says what an export without history hides", async () => {
  const project = await projectWith(plantedTracker({ fixed: 120 }));
  const measured = await project.run('startEvaluation', { forAccuracy: true });
  await project.run('startEvaluation', { models: ['recent'] });
  const modelsIn = async (name) => (await project.call(name)).models.map(({ model }) => model);
  expect([await modelsIn('evaluation'), await modelsIn('experiment')]).toEqual([['fusion', 'recent'], ['recent']]);
  expect(verdictOn(measured, 0.75)).toMatch(/^When someone .* first for (9 in 10|nearly all) bugs, [^.]*\. [^.]*\.$/);
  expect(basisOf(measured)).toMatch(/no history.*estimates/);
  expect(verdictOn(await project.call('experiment'), 0.75)).toMatch(/Recent fixers measures no confidence/);
});

test('an evaluation reuses no round once the file of word vectors is another', async () => {
  const project = await projectWith(plantedTracker({ fixed: 60 }));
  const wordVectors = project.write('vectors.txt', '1 2\nkettle 1 0\n');
  const secondsOf = async () =>
    (await project.run('startEvaluation', { models: ['recent'], wordVectors })).models[0].seconds;
  const first = await secondsOf();
  expect(await secondsOf()).toBe(first);
  project.write('vectors.txt', '1 2\nkettle 0 1\n');
  expect(await secondsOf()).not.toBe(first);
});
