// Writes resources/sample-export.xml.gz: npx tsx scripts/sample/write-sample.ts
import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { seededRandom, shuffled } from '../../src/ml/random';
import { DAY, HOUR } from '../../src/shared/time';
import { CIRCUMSTANCES, ENDINGS, OPENINGS, VAGUE, WISHES } from './phrases';
import { TOPICS, type Topic } from './topics';
import { exportXml, type Remark, type SampleBug } from './xml';

const BUGS = 1500;
const UNTRIAGED = 36;
const START = Date.UTC(2024, 11, 2);
const PACE = 12 * HOUR;
const END = START + BUGS * PACE;
/** The kinds of report, each as often as it is listed. The untriaged ones go through the list in order. */
const MIX = 'fault fault duplicate fault vague fault misfiled wish fault fault duplicate fault'.split(' ');

interface Fault {
  id: number;
  topic: Topic;
  title: string;
  facts: string[];
  frames: string[];
}

const random = seededRandom(7);
const pick = <Item>(items: Item[]): Item => items[Math.floor(random() * items.length)];
const upTo = (most: number): number => Math.ceil(random() * most);
const faults: Fault[] = [];

function inventFault(id: number): Fault {
  const topic = pick(TOPICS);
  const [kind, machine, language] = CIRCUMSTANCES.map(pick);
  const facts = [
    ...shuffled(topic.details, random).slice(0, 2),
    `It is ${kind} ${machine}, set to ${language}.`,
    `The log has the code \`LF${1000 + upTo(8999)}\`.`,
  ];
  const frames = random() < 0.4 ? (topic.frames ?? []) : [];
  const fault = {
    id,
    topic,
    title: `${pick(topic.subjects)} ${pick(topic.faults)}`,
    facts,
    frames: frames.map((frame) => `at lanternfish.${frame}(${frame.split('.')[1]}.kt:${upTo(400)})`),
  };
  faults.push(fault);
  return fault;
}

function describe({ facts, frames }: Fault): string {
  const aside = random() < 0.3 ? [pick(pick(TOPICS).details)] : [];
  return [
    '### What happened?',
    [pick(OPENINGS), ...shuffled(facts, random), ...aside].join(' '),
    ...(frames.length > 0 ? ['', '```', ...frames, '```'] : []),
    '',
    '### About this installation',
    `Lanternfish version: 4.${upTo(9)}.${upTo(5)}`,
    `Storage engine: 2.${upTo(4)}`,
    'Extensions enabled: none',
    'Safe mode: off',
  ].join('\n');
}

function inventBug(n: number): SampleBug {
  const id = n + 1;
  const filed = START + Math.round((n + random()) * PACE);
  const closed = filed + Math.round((0.5 + 12 * random() ** 2) * DAY);
  const isUntriaged = n >= BUGS - UNTRIAGED || random() < 0.01;
  const kind = n < MIX.length ? 'fault' : n >= BUGS - UNTRIAGED ? MIX[(BUGS - id) % MIX.length] : pick(MIX);
  const outsider = `user${upTo(200)}`;
  const by = (login: string, text: string, at = filed): Remark => ({ login, at, text });
  const reply = (login: string, text: string): Remark => by(login, text, filed + Math.round((closed - filed) / 3));
  const filing = {
    id,
    status: 'NEW',
    resolution: '',
    priority: 'P3',
    severity: 'normal',
    keywords: [],
    assignee: 'nobody',
  };
  const ended = (bug: SampleBug, end: Partial<SampleBug>, remarks: Remark[]): SampleBug =>
    isUntriaged || closed > END ? bug : { ...bug, status: 'RESOLVED', ...end, comments: [...bug.comments, ...remarks] };

  if (kind === 'vague') {
    const comments = [by(outsider, pick(VAGUE.descriptions))];
    return ended(
      { ...filing, summary: pick(VAGUE.summaries), component: pick(TOPICS).component, comments },
      { resolution: 'INCOMPLETE' },
      [reply('tess', pick(VAGUE.questions)), by('tess', 'There has been no answer, so I am closing this.', closed)],
    );
  }
  if (kind === 'wish') {
    const summary = [WISHES.openings, WISHES.things, WISHES.places].map(pick).join(' ');
    const comments = [by(outsider, shuffled(WISHES.reasons, random).slice(0, 2).join(' '))];
    const wish = { ...filing, summary, component: 'Interface', severity: 'enhancement', priority: 'P5', comments };
    return random() < 0.3
      ? wish
      : ended(wish, { resolution: 'WONTFIX' }, [by('farah', 'We have no plans for this.', closed)]);
  }

  const fault = kind === 'duplicate' ? pick(faults.slice(-25)) : inventFault(id);
  const era = n < 0.33 * BUGS ? 0 : n < 0.55 * BUGS ? 1 : 2;
  const fixer = (random() < 0.93 ? fault.topic : pick(TOPICS)).owners[era];
  const reporter = kind === 'fault' && random() < 0.1 ? fixer : pick(['sam', 'sam', 'tess', 'tess', outsider]);
  const elsewhere = TOPICS.filter(({ component }) => component !== fault.topic.component);
  const hasTrace = fault.frames.length > 0;
  const bug: SampleBug = {
    ...filing,
    summary: fault.title + pick(ENDINGS),
    // An export has each bug's last component, and triage has moved the misfiled ones.
    component: (kind === 'misfiled' && isUntriaged ? pick(elsewhere) : fault.topic).component,
    priority: pick(['P1', 'P2', 'P3', 'P3']),
    severity: pick(hasTrace ? ['critical', 'major'] : ['major', 'normal', 'normal', 'normal', 'minor']),
    keywords: hasTrace && !isUntriaged ? ['crash'] : [],
    attachment: hasTrace ? 'lanternfish.log' : undefined,
    comments: [by(reporter, describe(fault))],
  };
  if (kind === 'duplicate')
    return ended(bug, { resolution: 'DUPLICATE', duplicateOf: fault.id }, [
      by('tess', `*** This bug has been marked as a duplicate of bug ${fault.id} ***`, closed),
    ]);
  if (isUntriaged) {
    const confirmed = random() < 0.4 ? [by('tess', 'Confirmed on the latest build.', filed + HOUR)] : [];
    return { ...bug, comments: [...bug.comments, ...confirmed] };
  }
  const taken = reply(fixer, pick(['I can reproduce this.', 'Looking into it.', 'This is in my area; taking it.']));
  const held = { ...bug, status: 'ASSIGNED', assignee: fixer, comments: [...bug.comments, taken] };
  const landing = [by(fixer, 'Fixed, with a test.', closed), by('build-bot', `Landed in build ${1000 + n}.`, closed)];
  return random() < 0.98 ? ended(held, { resolution: 'FIXED' }, landing) : held;
}

const xml = exportXml(Array.from({ length: BUGS }, (_, n) => inventBug(n)));
writeFileSync(new URL('../../resources/sample-export.xml.gz', import.meta.url), gzipSync(xml, { level: 9 }));
