// Writes resources/sample-export.xml.gz: npx tsx scripts/sample/write-sample.ts
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { seededRandom, shuffled } from '../../src/ml/random';
import { DAY, HOUR } from '../../src/shared/time';
import { ENDINGS, NAMES, OPENINGS, TOPICS, type Topic } from './topics';

const BUGS = 900;
const UNTRIAGED = 36;
const START = Date.UTC(2024, 11, 2);
const PACE = 20 * HOUR;
const END = START + BUGS * PACE;

const random = seededRandom(7);
const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;
const person = (name: string, login: string): string =>
  `<${name}${NAMES[login] ? ` name="${NAMES[login]}"` : ''}>${login}@lanternfish.example</${name}>`;
const time = (name: string, at: number): string =>
  element(name, `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} +0000`);
const comment = (login: string, at: number, text: string): string =>
  `<long_desc>${person('who', login)}${time('bug_when', at)}${element('thetext', text)}</long_desc>`;

function describe(topic: Topic): string {
  const aside = random() < 0.3 ? [pick(pick(TOPICS).details)] : [];
  const story = [pick(OPENINGS), ...shuffled(topic.details, random).slice(0, 2), ...aside].join(' ');
  const frames =
    random() < 0.3
      ? (topic.frames ?? []).map((frame) => `    at lanternfish.${frame}(line ${Math.ceil(random() * 400)})`)
      : [];
  const versions = [
    `Lanternfish version: 4.${Math.floor(random() * 9)}.${Math.floor(random() * 5)}`,
    `Storage engine: 2.${Math.floor(random() * 4)}`,
    'Extensions enabled: none',
  ];
  return [
    'What happened?',
    story,
    ...(frames.length > 0 ? ['', ...frames] : []),
    '',
    'About this installation',
    ...versions,
  ].join('\n');
}

function inventBug(n: number): string {
  const topic = pick(TOPICS);
  const era = n < 0.33 * BUGS ? 0 : n < 0.55 * BUGS ? 1 : 2;
  const fixer = (random() < 0.82 ? topic : pick(TOPICS)).owners[era];
  const reporter =
    random() < 0.15
      ? fixer
      : pick(['sam', 'sam', 'tess', 'tess', pick(TOPICS).owners[era], `user${Math.ceil(random() * 80)}`]);
  const filed = START + Math.round((n + random()) * PACE);
  const closed = filed + Math.round((0.2 + 12 * random() ** 2) * DAY);
  const isUntriaged = n >= BUGS - UNTRIAGED || random() < 0.03;
  const isFixed = !isUntriaged && closed < END && random() < 0.96;
  const looked = filed + (closed - filed) / 3;
  const comments = [comment(reporter, filed, describe(topic))];
  if (!isUntriaged)
    comments.push(
      comment(fixer, looked, pick(['I can reproduce this.', 'Looking into it.', 'This is in my area; taking it.'])),
    );
  if (isUntriaged && random() < 0.3) comments.push(comment('tess', filed + HOUR, 'Confirmed on the latest build.'));
  if (isFixed)
    comments.push(
      comment(fixer, closed, 'Fixed, with a test.'),
      comment('build-bot', closed, `Landed in build ${1000 + n}.`),
    );
  return `<bug>${[
    element('bug_id', String(n + 1)),
    time('creation_ts', filed),
    element('short_desc', `${pick(topic.subjects)} ${pick(topic.faults)}${pick(ENDINGS)}`),
    time('delta_ts', isFixed ? closed : isUntriaged ? filed + HOUR : looked),
    element('product', 'Lanternfish'),
    element('component', (random() < 0.9 ? topic : pick(TOPICS)).component),
    element('bug_status', isFixed ? 'RESOLVED' : isUntriaged ? 'NEW' : 'ASSIGNED'),
    element('resolution', isFixed ? 'FIXED' : ''),
    element('priority', pick(['P1', 'P2', 'P3', 'P3'])),
    element('bug_severity', pick(['critical', 'major', 'normal', 'normal', 'normal', 'minor'])),
    person('reporter', reporter),
    person('assigned_to', isUntriaged ? 'nobody' : fixer),
    ...comments,
  ].join('\n')}</bug>`;
}

const bugs = Array.from({ length: BUGS }, (_, n) => inventBug(n));
const xml = `<?xml version="1.0" encoding="UTF-8"?>\n<!-- Invented. -->\n<bugzilla version="5.0.4">\n${bugs.join('\n')}\n</bugzilla>\n`;
writeFileSync(new URL('../../resources/sample-export.xml.gz', import.meta.url), gzipSync(xml, { level: 9 }));
