import type { Input } from '../../../shared/api';
import type { Decision } from '../../../shared/decisions';
import type { Explanation, Reason } from '../../../shared/ranking';
import type { NamedCandidate, Suggestion } from '../../../shared/suggestions';
import { placeName } from '../../../shared/wording';

export const SECTIONS = {
  person: 'Who should fix it',
  duplicate: 'Possible originals',
  component: 'Better components',
  label: 'Labels',
  lack: 'Ask the reporter for',
} as const;

export type Section = keyof typeof SECTIONS;

/** One thing that the lead could do with a bug, as the right-hand pane lists it. */
export interface Answer {
  section: Section;
  /** Tells it from the others of its section: a login, a bug's id, a label. */
  subject: string;
  title: string;
  detail?: string;
  /** The key that takes it. */
  keys?: string;
  probability: number;
  /** Says what the chance is of, where that differs from the rest of its section. */
  caption?: string;
  reasons: Reason[];
  action: string;
  decision: Decision;
  /** A person's heat comes with the suggestion. That of other answers is asked for. */
  explanation?: Omit<Explanation, 'similarFixes'>;
  heatOf?: Input<'heat'>['answer'];
}

/** Only answers with at least this chance are worth a row. */
const LISTED = {
  duplicate: { most: 3, from: 0.02 },
  component: { most: 2, from: 0.1 },
  label: { most: 3, from: 0.25 },
  lack: { most: 2, from: 0.25 },
};

function stepSubject({ next, lacks }: Suggestion): [Section, string] | [] {
  switch (next.kind) {
    case 'assign':
      return ['person', next.login];
    case 'duplicate':
      return ['duplicate', next.id];
    case 'move':
      return ['component', placeName(next)];
    case 'needinfo':
      return ['lack', lacks[0]?.topic];
    case 'park':
      return [];
  }
}

/** Whether the next step is about this answer. */
export function isProposed({ section, subject }: Answer, suggestion: Suggestion): boolean {
  const [stepSection, about] = stepSubject(suggestion);
  return section === stepSection && subject === about;
}

function person({ login, name, ...ranked }: NamedCandidate, keys: string, detail?: string): Answer {
  const decision = { kind: 'assign' as const, login };
  return { ...ranked, section: 'person', subject: login, title: name, detail, keys, action: 'Assign', decision };
}

export function answersOf(suggestion: Suggestion): Answer[] {
  const { candidates, reporter, fate, duplicates, components, labels, lacks } = suggestion;
  const listed = (section: keyof typeof LISTED, answers: Omit<Answer, 'section'>[]): Answer[] =>
    answers
      .map((answer) => ({ ...answer, section }))
      .filter((answer) => answer.probability >= LISTED[section].from || isProposed(answer, suggestion))
      .slice(0, LISTED[section].most);
  const people = candidates.map((candidate, n) => person(candidate, String(n + 1)));
  if (reporter) {
    // Their chance among the candidates assumes a fix. Where most fixes are the reporter's, it is high for any bug.
    const own = {
      ...person(reporter, 'r', 'reporter'),
      probability: fate.byReporter,
      caption: 'Chance of their fix in 180 days',
    };
    people.splice(isProposed(own, suggestion) ? 0 : people.length, 0, own);
  }
  return [
    ...people,
    ...listed(
      'duplicate',
      duplicates.map(({ id, summary, resolution, ...reasoned }) => ({
        ...reasoned,
        subject: id,
        title: summary,
        detail: `${id} · ${resolution?.toLowerCase() || 'open'}`,
        action: 'Duplicate',
        decision: { kind: 'duplicate', of: id },
        heatOf: { kind: 'duplicate', id },
      })),
    ),
    ...listed(
      'component',
      components.map(({ product, component, ...reasoned }) => ({
        ...reasoned,
        subject: placeName({ product, component }),
        title: component || product,
        detail: product,
        action: 'Move',
        decision: { kind: 'move', product, component },
        heatOf: { kind: 'component', product, component },
      })),
    ),
    ...listed(
      'label',
      labels.map(({ name, ...reasoned }) => ({
        ...reasoned,
        subject: name,
        title: name,
        action: 'Add',
        decision: { kind: 'labels', add: [name], remove: [] },
        heatOf: { kind: 'label', name },
      })),
    ),
    ...listed(
      'lack',
      lacks.map(({ topic, question, ...reasoned }) => ({
        ...reasoned,
        subject: topic,
        action: 'Ask',
        decision: { kind: 'needinfo', text: question },
      })),
    ),
  ];
}
