// Each command's time and peak memory, from a small tracker up to one of two million bugs.
import { appendFileSync } from 'node:fs';
import { range } from '../src/shared/collections';
import { measure } from './processes';
import { exportOf, freshPath, linesOf, table, WHOFIX } from './support';

/** Ten Eclipses side by side, each with its own products and people. */
function tenEclipses(): string {
  const path = freshPath('ten.jsonl');
  const lines = linesOf('eclipse');
  for (const copy of range(10)) {
    const own = (key: string, value: unknown): unknown =>
      key === 'id'
        ? 10 * Number(value) + copy
        : ['product', 'creator', 'assigned_to'].includes(key)
          ? `${value} ${copy}`
          : value;
    appendFileSync(path, lines.map((line) => `${JSON.stringify(JSON.parse(line), own)}\n`).join(''));
  }
  return path;
}

const COMMANDS = [
  'import EXPORT',
  'train',
  'show ID',
  'queue',
  'queue --view all --search thread',
  'suggest ID --explain',
  'plan',
  'similar ID',
  'decide ID --keep',
  'undo',
  'team',
  'export',
];
const exportsByName = {
  qooxdoo: exportOf('qooxdoo'),
  xamarin: exportOf('xamarin'),
  eclipse: exportOf('eclipse'),
  'eclipse × 10': tenEclipses(),
};

const columns: string[][] = [];
for (const path of Object.values(exportsByName)) {
  const project = freshPath('commands.whofix');
  const cells: string[] = [];
  let id = '';
  for (const command of COMMANDS) {
    const args = command.split(' ').map((word) => ({ EXPORT: path, ID: id })[word] ?? word);
    const { seconds, megabytes } = await measure([...WHOFIX, ...args, '--project', project]);
    if (command === 'train')
      id = (
        await measure([...WHOFIX, 'queue', '--view', 'open', '--search', 'error', '--project', project])
      ).output.split('\t')[0];
    cells.push(`${seconds.toFixed(1)} s, ${megabytes} MB`);
  }
  columns.push(cells);
}
const row = table('Command', ...Object.keys(exportsByName));
for (const [n, command] of COMMANDS.entries()) row(`\`${command}\``, ...columns.map((cells) => cells[n]));
