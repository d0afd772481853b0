import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandLine } from '../support/command-line';
import { ADA, BO, jsonLines, plantedTracker, restBug } from '../support/planted';

const tracker = plantedTracker({ fixed: 120 });

test('import, show, train and suggest keep the contract', () => {
  const { folder, write, lines, one } = commandLine();
  expect(one('import', write('bugs.jsonl', jsonLines(tracker)))).toMatchObject({ bugs: 132, skipped: 0, warnings: [] });
  expect(one('show', '2')).toMatchObject({
    id: '2',
    summary: tracker[1].summary,
    product: 'Quill',
    component: 'General',
    status: 'RESOLVED',
    resolution: 'FIXED',
    assignee: tracker[1].owner,
    reporter: 'quinn@example.org',
    created: '2020-01-02T00:00:00Z',
    decision: null,
  });
  expect(one('train')).toMatchObject({ model: 'fusion', examples: 120 });
  const trained = one('train', '--model', 'atten-crnn', '--epochs', '4', '--backend', 'wasm', '--seed', '2');
  expect(trained).toMatchObject({ model: 'atten-crnn', backend: 'wasm', epochs: 4, examples: 108 });
  expect(trained.bugsPerSecond).toBeGreaterThan((4 * 108) / trained.seconds);
  expect(lines('suggest').map(({ id, candidates }) => [id, candidates[0].login])).toEqual(
    tracker
      .slice(120)
      .reverse()
      .map(({ id, owner }) => [String(id), owner]),
  );

  const unfiled = restBug(999, { summary: '😀 Kettle steam', description: 'The valve.' });
  for (const model of ['fusion', 'atten-crnn']) {
    const { candidates } = one(
      'suggest',
      '--file',
      write('new.jsonl', jsonLines([unfiled])),
      '--model',
      model,
      '--top',
      '2',
      '--explain',
    );
    expect(candidates).toMatchObject([{ login: ADA, name: ADA }, {}]);
    expect(candidates[0].tokens).toMatchObject([
      { field: 'summary', start: 3, end: 9 },
      { field: 'summary', start: 10, end: 15 },
      { field: 'description', start: 4, end: 9 },
    ]);
  }
  expect(one('evaluate').models.map(({ model, handedOver }) => [model, handedOver.top[0] > 0.8])).toEqual([
    ['fusion', true],
    ['recent', false],
  ]);
  expect(readdirSync(folder).filter((name) => name.startsWith('p.'))).toEqual(['p.whofix']);
});

test('a meeting can be held on the command line', () => {
  const { write, raw, one, lines } = commandLine();
  one('import', write('bugs.jsonl', jsonLines([...tracker, restBug(133, { summary: 'Bell\x1b[2J' })])));
  one('decide', '121', '122', '--assign', BO, '--priority', 'P1');
  expect(one('show', '121').decision).toEqual({ kind: 'assign', login: BO });
  expect(raw('export').stdout.trim().split('\n')).toHaveLength(5);
  expect(one('send').map(({ state }) => state)).toEqual(Array(4).fill('waiting'));
  one('undo');
  expect(one('show', '121').decision).toBeNull();
  expect(one('team', ADA, '--capacity', '3', '--never', '--keyword', 'kettle')).toMatchObject({
    rules: [{ rule: { login: ADA } }],
    members: expect.arrayContaining([expect.objectContaining({ login: ADA, capacity: 3 })]),
  });
  expect(one('similar', '121', '--top', '2').similar).toHaveLength(2);
  expect(lines('queue')).toHaveLength(13);
  expect(raw('show', '133').stdout).toContain('Bell[2J');
});

test('a failure is one plain sentence on standard error', () => {
  const { write, raw } = commandLine();
  const failure = (...args) => {
    const { status, stdout, stderr } = raw(...args, '--json');
    expect({ status, stdout, lines: stderr.trim().split('\n').length }).toEqual({ status: 1, stdout: '', lines: 1 });
    return stderr;
  };
  expect(failure('show', '1')).toMatch(/There is no project at/);
  expect(failure('import', 'absent.xml')).toMatch(/There is no file at absent.xml/);
  raw('import', write('bugs.jsonl', jsonLines([restBug(1)])));
  expect(failure('show', '7')).toMatch(/no bug 7/);
  expect(failure('train')).toMatch(/nothing to learn from/);
  expect(failure('train', '--epochs', '0')).toMatch(/epochs/);
  expect(failure('suggest', '--model', 'atten-crnn')).toMatch(/has not been trained/);
  expect(failure('decide', '1', '--keep', '--unassigned')).toMatch(/one outcome/);
});

test('doctor times what loads, says why the rest does not, and never picks a software adapter', () => {
  const { one, raw, write } = commandLine();
  const { inUse, trials } = one('doctor');
  expect(trials.map(({ name }) => name)).toEqual(['webgpu', 'cuda', 'native', 'wasm']);
  expect(trials[1]).toMatchObject({
    isUsable: false,
    finding: expect.stringContaining('tfjs-node-gpu is not installed'),
  });
  expect(trials[3].bugsPerSecond).toBeGreaterThan(0);
  expect(trials.find(({ name }) => name === inUse.name).isUsable).toBe(true);
  if (/swiftshader|lvp_icd/.test(process.env.VK_ICD_FILENAMES))
    expect(trials[0]).toMatchObject({ isUsable: false, finding: expect.stringContaining('is software') });
  one('import', write('bugs.jsonl', jsonLines(tracker)));
  expect(raw('train', '--model', 'cnn', '--backend', 'cuda')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^CUDA is unavailable/),
  });
});

test.for(['native', 'webgpu'])('a model trained on %s ranks the same there and on WebAssembly', (backend, { skip }) => {
  const { one, raw, write } = commandLine();
  one('import', write('bugs.jsonl', jsonLines(tracker.slice(-50))));
  const training = raw('train', '--model', 'cnn', '--width', '8', '--epochs', '1', '--backend', backend, '--json');
  skip(training.stderr.includes('is unavailable') && !process.env.WHOFIX_REQUIRE_BACKENDS, training.stderr);
  expect(JSON.parse(training.stdout).backend).toBe(backend);
  const [there, here] = [backend, 'wasm'].map(
    (name) => JSON.parse(raw('suggest', '121', '--model', 'cnn', '--backend', name, '--json').stdout).candidates,
  );
  expect(there).toMatchObject(
    here.map(({ login, probability }) => ({ login, probability: expect.closeTo(probability, 4) })),
  );
});
