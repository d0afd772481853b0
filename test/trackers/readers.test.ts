import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readTime } from '../../src/main/trackers/dates';
import { readerFor } from '../../src/main/trackers/formats';
import { BadExport, plainSink } from '../../src/main/trackers/reader';
import { isoTime } from '../../src/shared/time';
import { jsonLines, restBug } from '../support/planted';

const PROPERTY = { seed: 1, numRuns: 60 };

async function read(text, pieceLength = text.length) {
  const found = { records: [], skips: [], warnings: [] };
  const reader = await readerFor(text, {
    ...plainSink((record) => found.records.push(record)),
    skip: (reason) => found.skips.push(reason),
    warn: (warning) => found.warnings.push(warning),
  });
  const characters = [...text];
  for (let at = 0; at < characters.length; at += pieceLength)
    reader.write(characters.slice(at, at + pieceLength).join(''));
  await reader.end();
  return found;
}

const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const rest = (summaries) => summaries.map((summary, n) => restBug(n + 1, { summary }));
const WRITERS = {
  'Bugzilla XML': (summaries) =>
    `<?xml version="1.0"?><bugzilla>${summaries.map((summary, n) => `<bug><bug_id>${n + 1}</bug_id><short_desc>${escaped(summary)}</short_desc></bug>`).join('\n')}</bugzilla>`,
  'Jira XML': (summaries) =>
    `<rss><channel>${summaries.map((summary, n) => `<item><key>QU-${n + 1}</key><summary>${escaped(summary)}</summary></item>`).join('')}</channel></rss>`,
  'JSON Lines': (summaries) => jsonLines(rest(summaries)),
  'a REST reply': (summaries) => JSON.stringify({ faults: [], bugs: rest(summaries) }, null, 1),
  'a bare array': (summaries) => JSON.stringify(rest(summaries), null, 1),
  'Jira REST': (summaries) =>
    JSON.stringify(
      { total: 1, issues: summaries.map((summary, n) => ({ key: `QU-${n + 1}`, fields: { summary } })) },
      null,
      1,
    ),
  GitHub: (summaries) => JSON.stringify(summaries.map((title, n) => ({ number: n + 1, title }))),
  CSV: (summaries) =>
    `bug_id;"short_desc"\r\n${summaries.map((summary, n) => `${n + 1};${quoted(summary)}\r\n`).join('')}`,
};

describe.each(Object.entries(WRITERS))('%s', (_name, write) => {
  const summaries = fc.array(
    fc.string({ unit: fc.constantFrom(...'ab <>&"\',;{}[]\\\né海😀') }).map((text) => `x${text}x`),
    { minLength: 1, maxLength: 4 },
  );

  test('gives back any text, wherever the pieces break', async () => {
    await fc.assert(
      fc.asyncProperty(summaries, fc.integer({ min: 1, max: 40 }), async (texts, pieceLength) => {
        expect((await read(write(texts), pieceLength)).records.map(({ summary }) => summary)).toEqual(texts);
      }),
      PROPERTY,
    );
  });

  test('once damaged, gives a result or a clear error', async () => {
    const whole = write(['Kettle leaks', 'Lid sticks']);
    await fc.assert(
      fc.asyncProperty(
        fc.nat(whole.length),
        fc.nat(8),
        fc.constantFrom('', '"', '<', '}', '[', 'null', '\0', '\n'),
        async (at, length, insert) => {
          const outcome = await read(whole.slice(0, at) + insert + whole.slice(at + length)).catch((error) => error);
          if (outcome instanceof Error) expect(outcome).toBeInstanceOf(BadExport);
        },
      ),
      { ...PROPERTY, numRuns: 300 },
    );
  });

  test('cut off inside a record, is refused', async () => {
    const whole = write(['Kettle leaks', 'Lid sticks']);
    await expect(read(whole.slice(0, whole.indexOf('sticks')))).rejects.toThrow(/cut short/);
  });
});

test.each([
  ['2013-08-28 09:29:00 -0400', '2013-08-28T13:29:00Z'],
  ['2001-11-29 15:43 EDT', '2001-11-29T19:43:00Z'],
  ['2013-06-25 11:57:23 CEST', '2013-06-25T09:57:23Z'],
  ['20020304050607', '2002-03-04T05:06:07Z'],
  ['2016-03-03T13:40:01.000+0530', '2016-03-03T08:10:01Z'],
  ['Wed, 18 Mar 2009 11:04:28 +0200 (EET)', '2009-03-18T09:04:28Z'],
  ['22/Sep/25 12:26 AM', '2025-09-22T00:26:00Z'],
  ['Sep 22, 2025 1:26 PM', '2025-09-22T13:26:00Z'],
  ['7/22/2009 15:27', '2009-07-22T15:27:00Z'],
  ['03.04.2009 15:27', '2009-04-03T15:27:00Z'],
  ['40016.5', '2009-07-22T12:00:00Z'],
  ['2009/7/2', '2009-07-02T00:00:00Z'],
])('%s is %s', (text, iso) => {
  expect(isoTime(readTime(text, { warn() {} }))).toBe(iso);
});

describe('CSV as spreadsheets save it', () => {
  test('a title, blank rows, other case and a later row that settles the date order', async () => {
    const { records } = await read(
      'Bugs for March\n\nBUG ID\tSummary\tResolution\tOpened\n1,204\tLid\t ---\t03/04/2024\n\t\t\t\n7.0\tSpout\tFIXED\t25/04/2024\n',
    );
    expect(records.map(({ id, resolution, createdAt }) => [id, resolution, isoTime(createdAt)])).toEqual([
      ['1204', '', '2024-04-03T00:00:00Z'],
      ['7', 'FIXED', '2024-04-25T00:00:00Z'],
    ]);
  });

  test('dates that could be either way round are refused by name', async () => {
    await expect(read('Bug ID,Summary,Opened\n1,Lid,03/04/2024\n')).rejects.toThrow(
      '"03/04/2024" that could be day or month first',
    );
  });

  test('a missing column is named', async () => {
    await expect(read('Bug ID,Product\n1,Quill\n')).rejects.toThrow('no Summary column');
  });
});

describe('inputs that broke other importers', () => {
  test('a login page in place of XML', async () => {
    await expect(read('<!DOCTYPE html SYSTEM "loose.dtd"><html><title>Log in</title></html>')).rejects.toThrow(
      'is a web page, not an export',
    );
  });

  test('a bug with no comments', async () => {
    expect((await read(JSON.stringify({ ...restBug(3), comments: [] }))).records).toMatchObject([
      { summary: 'Fault 3', description: null },
    ]);
  });

  test('an activity page, with and without a table', async () => {
    const page = (body) => `<html><title>Changes made to bug 4</title><body>${body}</body></html>`;
    expect((await read(page('<p>Nothing has changed.</p>'))).records).toMatchObject([{ id: '4', changes: [] }]);
    const table =
      '<table><tr><th>Who</th></tr><tr><td rowspan=2>bo</td><td rowspan=2>2020-01-02 03:04:05 UTC</td><td>Assignee</td><td>ada</td><td>bo</td></tr><tr><td>Resolution</td><td>---</td><td>FIXED</td></tr></table>';
    expect((await read(page(table))).records[0].changes).toMatchObject([
      { field: 'assigned_to', added: 'bo' },
      { field: 'resolution', author: 'bo', removed: '' },
    ]);
  });

  test('a Jira CSV with no description and a repeated header', async () => {
    expect(
      (await read('Summary,Issue key,Status,Labels,Labels\nKettle leaks,QU-11,Open,water,urgent\n')).records,
    ).toMatchObject([{ id: 'QU-11', labels: 'water, urgent' }]);
  });

  test('a very long cell', async () => {
    expect(
      (await read(`Summary,Issue key,Description\nLong log,QU-12,${'x'.repeat(140_000)}`)).records[0].description,
    ).toHaveLength(140_000);
  });

  test('a pull request among issues', async () => {
    const found = await read(
      JSON.stringify([
        { number: 15, title: 'Lid', state: 'open', pull_request: { url: null } },
        { number: 16, title: 'Oil', state: 'open', pull_request: { url: 'https://example.org/16' } },
      ]),
    );
    expect(found).toMatchObject({ records: [{ id: '15' }], skips: ['it is a pull request'] });
  });
});

describe('Bugzilla XML', () => {
  test('expands no entity of its own, drops control characters, and passes over attachments', async () => {
    const { records } = await read(`<!DOCTYPE bugzilla [<!ELEMENT bug ANY><!ENTITY own "expanded">]>
      <bugzilla><bug><bug_id>1</bug_id><short_desc>&own; a\x1b\0b</short_desc>
      <attachment><delta_ts>2030-01-01 00:00:00 +0000</delta_ts><data>AAAA</data></attachment><group>staff</group>
      <long_desc isprivate="1"><comment_count>1</comment_count><thetext>A reply</thetext></long_desc></bug></bugzilla>`);
    expect(records).toMatchObject([
      {
        summary: '&own; ab',
        changedAt: null,
        isRestricted: true,
        description: null,
        comments: [{ text: 'A reply', isPrivate: true }],
      },
    ]);
  });

  test("reads 2.x's times, and the forks' resolve times", async () => {
    const bug = (id, fields) => `<bug><bug_id>${id}</bug_id><short_desc>x</short_desc>${fields}</bug>`;
    const { records } = await read(
      `<bugzilla version="2.16">${bug(1, '<delta_ts>20020304050607</delta_ts>')}${bug(2, '<cf_last_closed>2019-01-02 03:04:05 UTC</cf_last_closed>')}${bug(3, '<cf_last_resolved>2019-01-02 03:04:05</cf_last_resolved>')}</bugzilla>`,
    );
    expect(records.map(({ changedAt, resolvedAt }) => isoTime(changedAt ?? resolvedAt))).toEqual([
      '2002-03-04T05:06:07Z',
      '2019-01-02T03:04:05Z',
      '2019-01-02T03:04:05Z',
    ]);
  });
});

test('Jira version 3 text and history, and gh output, are read', async () => {
  const paragraph = (...content) => ({ type: 'paragraph', content });
  const description = {
    type: 'doc',
    content: [
      paragraph({ type: 'text', text: 'Ask ' }, { type: 'mention', attrs: { text: '@Bo' } }),
      paragraph({ type: 'text', text: 'Next' }),
    ],
  };
  const changelog = {
    histories: [
      {
        author: { accountId: '7' },
        created: '2020-01-01T00:00:00.000+0000',
        items: [{ field: 'Component', fromString: 'Lid', toString: 'Spout' }],
      },
    ],
  };
  expect(
    (
      await read(
        JSON.stringify({
          key: 'QU-1',
          changelog,
          fields: {
            summary: 'x',
            description,
            resolution: null,
            status: { name: 'Shipped', statusCategory: { key: 'done' } },
          },
        }),
      )
    ).records,
  ).toMatchObject([
    {
      description: 'Ask @Bo\nNext',
      resolution: '',
      changes: [{ field: 'component', removed: 'Lid', added: 'Spout' }],
    },
  ]);
  expect(
    (
      await read(
        JSON.stringify([
          {
            number: 2,
            title: 'x',
            state: 'CLOSED',
            stateReason: 'NOT_PLANNED',
            assignees: [{ login: 'bo' }],
            comments: [{ author: { login: 'ada' }, body: 'No.' }],
          },
        ]),
      )
    ).records,
  ).toMatchObject([{ resolution: 'not planned', assignee: 'bo', comments: [{ author: 'ada' }] }]);
});

test.each([
  ['<bugzilla>', '<a>'],
  ['{"bugs":', '['],
])('nesting past the limit is refused after %s', async (start, opener) => {
  await expect(read(start + opener.repeat(5000))).rejects.toThrow(/nested more than/);
});

test("a Jira CSV's product is its key's prefix, however the cells are cased", async () => {
  const { records } = await read('Summary,Issue key,Project key\nKettle leaks,qu-11,qu\n');
  expect(records).toMatchObject([{ id: 'QU-11', product: 'QU' }]);
});
