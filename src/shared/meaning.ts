import { z } from 'zod';
import { type BugFields, labelsOf } from './records';

export type Outcome = 'open' | 'fixed' | 'duplicate' | 'declined' | 'unknown';

/** How each kind of a tracker's words can be read. A `closed` status leaves the outcome to the resolution. */
export const READINGS = {
  status: ['open', 'closed', 'fixed', 'duplicate', 'declined'],
  resolution: ['fixed', 'duplicate', 'declined', 'unknown'],
  label: ['nothing', 'fixed', 'duplicate', 'declined'],
  type: ['work', 'plan'],
} as const;

export type TermKind = keyof typeof READINGS;
export type Reading = (typeof READINGS)[TermKind][number];

export const termKindSchema = z.enum(['status', 'resolution', 'label', 'type']);
export const readingSchema = z.enum(Object.values(READINGS).flat());

export function termKey(kind: TermKind, name: string): string {
  return `${kind}\n${name.toLowerCase()}`;
}

/** One key for WONTFIX, "Won't Fix" and "Won't Do", which is what newer Jiras call it. */
export function resolutionKey(name: string): string {
  return name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
    .replace(/^wontdo$/, 'wontfix');
}

/** One of the tracker's words, and how it is read. */
export interface TermView {
  kind: TermKind;
  name: string;
  bugs: number;
  /** Null for a status that leaves it to the resolution whether a bug is open. */
  reading: Reading | null;
  isCorrected: boolean;
}

/** For a tracker with no component field: `title` for the title's prefix, a family of labels such as `area/`, or `none`. */
export type ComponentSource = string;

export const TITLE_PREFIX = 'title';
export const NO_COMPONENTS = 'none';
export const COMPONENT_SOURCE_KEY = 'components';

/** What titles start with that is no place. */
const KIND_PREFIX =
  /^(?:\[?(?:bug(?: report)?|feat(?:ure)?(?: request)?|fr|fix|proposal|rfc|question|enhancement|request|chore|error|crash|regression|todo|wip)(?:\]:?|:)\s*)+/i;
const PLACE_PREFIX = /^(?:\[([^\]]{1,40})\]|([^\s:,]{1,60})(?:, ?[^\s:,]+)*:\s)/;

/** Where the component stands in a title: the text before it, itself, and the rest. */
export function splitTitle(title: string): [before: string, component: string, after: string] {
  const [kind = ''] = KIND_PREFIX.exec(title) ?? [];
  const [, bracketed, bare = ''] = PLACE_PREFIX.exec(title.slice(kind.length)) ?? [];
  const start = kind.length + (bracketed ? 1 : 0);
  const component = bracketed ?? bare;
  return [title.slice(0, start), component, title.slice(start + component.length)];
}

/** Null if what it would be read from is not known. */
export function componentIn(source: ComponentSource, bug: Pick<BugFields, 'summary' | 'labels'>): string | null {
  if (source === NO_COMPONENTS) return null;
  if (source === TITLE_PREFIX) return bug.summary && splitTitle(bug.summary)[1];
  if (bug.labels === null) return null;
  return (
    labelsOf(bug)
      .filter((label) => label.startsWith(source))
      .sort()[0]
      ?.slice(source.length) ?? ''
  );
}

export function describeSource(source: ComponentSource): string {
  return source === NO_COMPONENTS
    ? 'nowhere'
    : source === TITLE_PREFIX
      ? "the title's prefix"
      : `the labels ${source}…`;
}

const readings = z.record(z.string(), readingSchema).default({});

/** All that decides how a project's bugs are read. */
export const vocabularySchema = z.object({
  /** By `termKey`, what the tracker's own structure has shown: a status's category, a stock id, a type's level. */
  stated: readings,
  /** By `termKey`, what the lead has said. */
  corrected: readings,
  /** Labels say why a bug closed, and may give its component. */
  usesLabels: z.boolean().default(false),
  guessedSource: z.string().default(NO_COMPONENTS),
  componentSource: z.string().default(NO_COMPONENTS),
});

export type Vocabulary = z.infer<typeof vocabularySchema>;

export interface MeaningView {
  terms: TermView[];
  /** Null where the tracker has a field for it. */
  components: { source: ComponentSource; choices: { source: ComponentSource; bugs: number }[] } | null;
}
