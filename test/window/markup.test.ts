import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foldsOf } from '../../src/renderer/triage/report/folds';
import { marksOf } from '../../src/renderer/triage/report/heat-marks';
import { leavesOf } from '../../src/renderer/triage/report/markup/nodes';
import { parseMarkup } from '../../src/renderer/triage/report/markup/parse';

const HOME = { id: '7', url: 'https://bugs.example.org/show_bug.cgi?id=7' };
const written = (node) =>
  node.kind === 'text'
    ? node.text
    : `${node.kind}${node.id ? `=${node.id}` : ''}(${node.children.map(written).join('')})`;
const outline = (text) => parseMarkup(text, HOME).map(written).join(' ');

test.each([
  ['## Steps\n\nRun `make` **twice**', 'heading(Steps) p(Run code(make) strong(twice))'],
  ['```js\njs = 1\n```\n1. one\n2. two', 'pre(js = 1) ol(li(p(one))li(p(two)))'],
  ['## T\n| a | b |\n|--|--|\n| 1 | 2 |', 'heading(T) table(tr(th(a)th(b))tr(td(1)td(2)))'],
  ['## T\n<!-- Fill this in -->\n\nPress <C-f> or <b>x</b>', 'heading(T) p(Press <C-f> or <b>x</b>)'],
  ['![shot](https://example.org/a.png)', 'p(image(shot))'],
  ['h2. Steps\n* one\n** deep\n# first', 'heading(Steps) ul(li(oneul(li(deep)))) ol(li(first))'],
  ['Use {{a_b}} *now*, [see|https://example.org]', 'p(Use code(a_b) strong(now), link(see))'],
  ['Before {code:java}\nint *a* = 1;\n{code} after', 'p(Before) pre(int *a* = 1;) p( after)'],
  ['||a||b||\n|1|2|\n{quote}said{quote}', 'table(tr(th(a)th(b))tr(td(1)td(2))) blockquote(p(said))'],
  ['{noformat}\nnever closed', 'pre(never closed)'],
  ['2 * 3 * 4 is List`1 or List`2\n# not a heading', 'p(2 * 3 * 4 is List`1 or List`2\n# not a heading)'],
  [
    'It fails:\njava.io.IOException: no\n\tat a.B.c(B.java:1)\nWhy?',
    'p(It fails:) pre(java.io.IOException: no\n\tat a.B.c(B.java:1)) p(Why?)',
  ],
  ['## T\n> at a.B.c(B.cs:1)\n> at a.B.d(B.cs:2)', 'heading(T) pre(> at a.B.c(B.cs:1)\n> at a.B.d(B.cs:2))'],
  ['We met\nat noon (sharp);\nthen left', 'p(We met\nat noon (sharp);\nthen left)'],
  [
    'See bug 12, #13, QUILL-14, comment #2 and bug 7',
    'p(See bug=12(bug 12), bug=13(#13), bug=QUILL-14(QUILL-14), comment #2 and bug 7)',
  ],
  ['(https://bugs.example.org/show_bug.cgi?id=9)', 'p((bug=9(link(https://bugs.example.org/show_bug.cgi?id=9))))'],
])('%j is drawn as it was meant', (text, expected) => expect(outline(text)).toBe(expected));

const SIGNS = [
  '\n',
  '\n\n',
  '\r\n',
  ' ',
  '\t',
  '    ',
  '> ',
  '* ',
  '1. ',
  '## ',
  '**',
  '_',
  '`',
  '\n```\n',
  '|',
  '\\*',
];
const JIRA_SIGNS = ['{code}', '{quote}', '{{', '}}', '\nh1. ', '||', '{color}', '&lt;', '~~', '😀'];

test('whatever the markup, each word is shown once and knows its place in the source', () => {
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...SIGNS, ...JIRA_SIGNS, 'word', 'word', 'word'), { maxLength: 40, size: 'max' }),
      (parts) => {
        // Only a fence's first line may go unshown, so these never have words there.
        const source = parts.map((part, n) => (part === 'word' ? ` w${n}x ` : part)).join('');
        fc.pre(!/(```|~~~).*w\d/.test(source));
        const placed = parseMarkup(source, HOME)
          .flatMap(leavesOf)
          .flatMap(({ text, start }) => [...text.matchAll(/w\d+x/g)].map((word) => [word[0], start + word.index]));
        expect(placed).toEqual([...source.matchAll(/w\d+x/g)].map((word) => [word[0], word.index]));
      },
    ),
    { seed: 1, numRuns: 1500 },
  );
});

test.each(['> ', '*a ', '[', '- ', '{quote}', '{{', '_a ', 'at a.', '!a'])('a flood of %j is still shown', (sign) => {
  for (const times of [900, 100_000]) {
    for (const opening of ['## T\n', 'h1. T\n'])
      expect(outline(`${opening}${sign.repeat(times)} end`)).toContain('end');
  }
});

test('a long trace and a version dump are folded, and a short one is not', () => {
  const trace = (frames) => Array.from({ length: frames }, (_, n) => `  at a.B.c(B.java:${n})`).join('\n');
  const dump = 'OS: 1\nApp: 2\n\nKit: 3\nSDK: 4';
  const text = `${trace(3)}\n\nAnd then, later:\n\n${trace(30)}\n\nMy versions follow.\n\n${dump}`;
  const parts = foldsOf(parseMarkup(text, HOME), [{ start: text.indexOf(dump), end: text.length }]);
  expect(parts.map(({ fold }) => fold?.label)).toEqual([
    undefined,
    undefined,
    'Show all 30 lines',
    undefined,
    'Show 4 lines of template and version text',
  ]);
  expect(written(parts[2].fold.preview[0])).toBe(`pre(${trace(6)})`);
});

test('a brief heatmap marks whole words, and only those that matter', () => {
  const texts = { summary: 'getUserName fails often', description: '' };
  const tokens = [
    [3, 7, 0.4],
    [7, 11, 0.4],
    [12, 17, 0.05],
    [18, 23, -0.9],
  ].map(([start, end, weight]) => ({ field: 'summary', start, end, weight }));
  const marked = (brief) =>
    marksOf({ explanation: { tokens }, scale: 1, brief }, texts).map(({ start, end }) =>
      texts.summary.slice(start, end),
    );
  expect(marked('few')).toEqual(['getUserName']);
  expect(marked()).toEqual(['User', 'Name', 'fails', 'often']);
});
