import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { seededRandom } from '../../src/ml/random';
import { range } from '../../src/shared/collections';
import { commandLine } from '../support/command-line';
import { jsonLines, plantedTracker } from '../support/planted';

const MUTANTS = Number(process.env.WHOFIX_MUTANTS ?? 150);
const bugs = plantedTracker({ fixed: 3, open: 1 });
const sample = gunzipSync(readFileSync('resources/sample-export.xml.gz')).toString();
const when = '2020-01-02T03:04:05Z';
const history = [{ when, who: 'bo', changes: [{ field_name: 'status', removed: 'NEW', added: 'RESOLVED' }] }];

const FIXTURES = {
  'Bugzilla XML': `${sample.split('</bug>', 2).join('</bug>')}</bug></bugzilla>`,
  'JSON Lines': jsonLines(bugs.map((bug) => ({ ...bug, history }))),
  'a REST reply': JSON.stringify({ bugs }, null, 1),
  CSV: 'bug_id,short_desc,assigned_to,opendate,Comment\n1,"It ""fails""",ada,2020-01-02 03:04:05 PST,"02/Jan/20 3:04 AM;bo;Yes"\n2,Slow,bo,13/02/2020 10:00,\n',
  'Jira XML': `<rss><channel><issue start="0" end="1" total="1"/><item><key>QU-1</key><link>https://example.org/browse/QU-1</link><summary>Fails</summary><description>&lt;p&gt;So&lt;/p&gt;</description><assignee username="ada">Ada</assignee><created>Thu, 2 Jan 2020 03:04:05 +0000</created><comments><comment author="bo" created="${when}">Yes</comment></comments></item></channel></rss>`,
  'Jira REST': JSON.stringify({
    issues: [
      {
        key: 'QU-1',
        self: 'https://example.org/rest/api/3/issue/1',
        fields: {
          summary: 'Fails',
          created: when,
          assignee: { accountId: 'a1', displayName: 'Ada' },
          description: { type: 'doc', content: [{ type: 'text', text: 'So' }] },
        },
        changelog: { histories: [{ created: when, items: [{ field: 'assignee', to: 'a1' }] }] },
      },
    ],
  }),
  GitHub: JSON.stringify([
    {
      number: 1,
      title: 'Fails',
      state: 'closed',
      user: { login: 'ada' },
      labels: [{ name: 'ui' }],
      created_at: when,
      html_url: 'https://github.com/example/quill/issues/1',
    },
  ]),
  gzip: gzipSync(jsonLines(bugs)),
  zip: zipSync(
    { 'a.jsonl': Buffer.from(jsonLines(bugs)), 'b/c.json': Buffer.from(JSON.stringify(bugs)) },
    { mtime: when },
  ),
};
const SPLINTERS = [
  '"',
  '<',
  '>',
  '&#x0;',
  '{',
  ']',
  ',',
  '\n',
  '\0',
  'null',
  '1e999',
  '-1',
  '""',
  '[]',
  '{}',
  '\\ud800',
  '99999999999999999999',
  '\xff',
];

function mutated(original, random) {
  const below = (limit) => Math.floor(random() * limit);
  let text = Buffer.from(original).toString('latin1');
  for (const _ of range(1 + below(3))) {
    // Half of the changes replace a whole value, so that the file still parses.
    const values = [...text.matchAll(/(?<=: ?)(?:"[^"]*"|\d+)|(?<=>)[^<]+/g)];
    const value = random() < 0.5 ? values[below(values.length)] : undefined;
    const [start, length] = value ? [value.index, value[0].length] : [below(text.length), below(20)];
    const piece = [SPLINTERS[below(SPLINTERS.length)], text.slice(start, start + length).repeat(below(50))][
      Number(random() < 0.25)
    ];
    text = text.slice(0, start) + piece + (random() < 0.05 ? '' : text.slice(start + length));
  }
  return Buffer.from(text, 'latin1');
}

test.each(Object.keys(FIXTURES))('each mutation of %s gives bugs or a sentence that names the file', (kind) => {
  const { folder, write, wordsFor, env } = commandLine();
  const random = seededRandom(1);
  write('mutants/0', FIXTURES[kind]);
  for (const n of range(MUTANTS)) write(`mutants/${n + 1}`, mutated(FIXTURES[kind], random));
  // Any error that a reader has no sentence for ends the whole import.
  const words = ['--max-old-space-size=200', ...wordsFor(['import', `${folder}/mutants`, '--json'])];
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { env, encoding: 'utf8', timeout: 100_000 });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const { bugs: read, warnings } = JSON.parse(stdout);
  expect(read).toBeGreaterThan(0);
  expect(warnings.filter((warning) => /^(\S+ in )?\d+ (is|has|ends|was|comes) /.test(warning)).length).toBeGreaterThan(
    5,
  );
});
