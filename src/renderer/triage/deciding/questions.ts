import { z } from 'zod';
import type { Decision } from '../../../shared/decisions';
import type { QueueRow } from '../../../shared/queue';
import { labelsOf } from '../../../shared/records';
import type { Suggestion } from '../../../shared/suggestions';
import { calendarDay, DAY, startOfDay } from '../../../shared/time';
import type { BugDetail, Choices, ProjectStatus } from '../../../shared/views';
import { placeName } from '../../../shared/wording';
import { personOptions } from '../../dialogs/choices';
import type { PickerOption, PickerProps } from '../../dialogs/Picker';
import { formatChance } from '../../format';

export type Question = Pick<PickerProps<Decision>, 'title' | 'placeholder' | 'options' | 'fromText' | 'found'>;

export interface Known {
  choices: Choices | undefined;
  bug: BugDetail | undefined;
  suggestion: Suggestion | undefined;
  /** The bugs that a search for the typed text finds. */
  matches: QueueRow[];
  project: ProjectStatus;
}

const SNOOZES = { Tomorrow: 1, 'In a week': 7, 'In two weeks': 14, 'In a month': 30, 'In three months': 91 };

function whom(kind: 'assign' | 'ask' | 'cc', title: string): (known: Known) => Question {
  return ({ choices }) => ({
    title,
    placeholder: 'Type a name or a login',
    options: personOptions(choices)?.map((option) => ({ ...option, value: { kind, login: option.value } })),
  });
}

function whichValue(kind: 'priority' | 'milestone' | 'severity'): (known: Known) => Question {
  const option = (value: string): PickerOption<Decision> => ({ label: value, value: { kind, value } });
  return ({ choices }) => ({
    title: `Set the ${kind}`,
    placeholder: 'Pick one, or type another',
    options: choices?.values[kind]?.toSorted().map(option),
    fromText: option,
  });
}

function snoozeUntil(label: string, day: string): PickerOption<Decision> {
  return { label, detail: label === day ? '' : day, value: { kind: 'snooze', until: startOfDay(day) } };
}

/** The decisions that need one more thing said, and what is offered for each. */
export const QUESTIONS = {
  assign: whom('assign', 'Assign to'),
  ask: whom('ask', 'Ask'),
  cc: whom('cc', 'CC'),
  priority: whichValue('priority'),
  milestone: whichValue('milestone'),
  severity: whichValue('severity'),
  labels({ choices, bug, suggestion }): Question {
    const held = labelsOf(bug ?? {});
    const option = (label: string): PickerOption<Decision> =>
      held.includes(label)
        ? { label, detail: 'remove it', value: { kind: 'labels', add: [], remove: [label] } }
        : { label, value: { kind: 'labels', add: [label], remove: [] } };
    return {
      title: 'Add or remove a label',
      placeholder: 'Pick one, or type another',
      options:
        choices &&
        [
          ...[...(suggestion?.labels.map(({ name }) => name) ?? []), ...(choices.values.labels ?? [])].filter(
            (label) => !held.includes(label),
          ),
          ...held,
        ].map(option),
      fromText: option,
    };
  },
  needinfo({ project: { preferences }, suggestion }): Question {
    const option = (text: string): PickerOption<Decision> => ({ label: text, value: { kind: 'needinfo', text } });
    return {
      title: 'Ask the reporter',
      placeholder: 'Pick a saved reply, or write your own',
      options: [
        ...(suggestion?.next.kind === 'needinfo' ? [suggestion.next.text] : []),
        ...preferences.savedReplies,
      ].map(option),
      fromText: option,
    };
  },
  duplicate({ suggestion, matches }): Question {
    const option = (of: string, detail = ''): PickerOption<Decision> => ({
      label: of,
      detail,
      value: { kind: 'duplicate', of },
    });
    return {
      title: 'Duplicate of',
      placeholder: 'Pick a similar bug, or type an id or words',
      options: suggestion?.duplicates.map(({ id, summary }) => option(id, summary)),
      found: matches.map(({ id, summary }) => option(id, summary ?? '')),
      fromText(text) {
        const id = /^#?(([A-Z][A-Z\d_]*-)?\d+)$/.exec(text.toUpperCase())?.[1];
        return id ? { ...option(id, matches.find((row) => row.id === id)?.summary ?? ''), isExact: true } : null;
      },
    };
  },
  close({ project: { closingResolutions: resolutions } }): Question {
    return {
      title: 'Close as',
      placeholder: 'A resolution, and after a colon a comment if you like',
      options: resolutions.map((resolution) => ({ label: resolution, value: { kind: 'close', resolution } })),
      fromText(typed) {
        const [, start, text] = /^(.+?):\s*(.+)$/.exec(typed) ?? [];
        const resolution = start && resolutions.find((each) => each.toLowerCase().startsWith(start.toLowerCase()));
        return resolution ? { label: resolution, detail: text, value: { kind: 'close', resolution, text } } : null;
      },
    };
  },
  move: ({ choices, suggestion }): Question => ({
    title: 'Move to',
    options:
      choices &&
      [...(suggestion?.components ?? []), ...choices.components]
        .filter(({ component }) => component)
        .map(({ product, component, ...more }) => ({
          label: placeName({ product, component }),
          aside: 'probability' in more && formatChance(more.probability),
          value: { kind: 'move', product, component },
        })),
  }),
  snooze: (): Question => ({
    title: 'Snooze until',
    placeholder: 'Pick one, or type a day as YYYY-MM-DD',
    options: [
      { label: 'New activity', value: { kind: 'snooze', until: null } },
      ...Object.entries(SNOOZES).map(([label, days]) => snoozeUntil(label, calendarDay(Date.now() + days * DAY))),
    ],
    fromText(text) {
      if (!/^\d{4}-\d\d-\d\d$/.test(text)) return /^\d/.test(text) ? 'Type the day as YYYY-MM-DD.' : null;
      if (!z.iso.date().safeParse(text).success) return `There is no such day as ${text}.`;
      return startOfDay(text) > Date.now() ? snoozeUntil(text, text) : 'A snooze must end after today.';
    },
  }),
} satisfies Record<string, (known: Known) => Question>;
