import { isDeepStrictEqual } from 'node:util';
import { addTo, largestFirst } from '../../../shared/collections';
import { UserError } from '../../../shared/errors';
import {
  COMPONENT_SOURCE_KEY,
  type ComponentSource,
  type MeaningView,
  NO_COMPONENTS,
  READINGS,
  type Reading,
  readingSchema,
  type TermKind,
  type TermView,
  termKey,
  type Vocabulary,
} from '../../../shared/meaning';
import { labelsOf } from '../../../shared/records';
import { componentSources, guessComponentSource, type SourceChoice } from '../../history/component-source';
import { Meaning } from '../../history/meaning';
import { factsOn } from '../../store/journal';
import { countWords, newestTitlesAndLabels, saveReadings } from '../../store/readings';
import { getSetting, setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import { TRACKERS } from '../../trackers/registry';
import type { Project } from '../project';

const COMPONENT_SAMPLE = 2000;

/** How this project's statuses, resolutions, labels and types are read. */
export function meaningOf(project: Project): Meaning {
  const vocabulary = getSetting(project.db, 'vocabulary');
  return project.cached('meaning', JSON.stringify(vocabulary), () => new Meaning(vocabulary));
}

function sourceChoices(db: Database): SourceChoice[] {
  return componentSources(newestTitlesAndLabels(db, COMPONENT_SAMPLE));
}

/**
 * Brings the vocabulary up to date with what the tracker and the lead have said, and reads every bug again if that
 * changed it, or if `always`. Says whether any bug's reading changed.
 */
export function rereadBugs(db: Database, learnt: Map<string, Reading> = new Map(), always = false): boolean {
  const last = getSetting(db, 'vocabulary');
  const said = new Map(factsOn(db, 'term').map(({ subject, value }) => [subject, value]));
  const { usesLabels } = TRACKERS[getSetting(db, 'trackerKind') ?? 'bugzilla'];
  const guessedSource = usesLabels ? guessComponentSource(sourceChoices(db), last.guessedSource) : NO_COMPONENTS;
  const vocabulary: Vocabulary = {
    stated: { ...last.stated, ...Object.fromEntries(learnt) },
    corrected: Object.fromEntries(
      [...said].flatMap(([key, value]) => (readingSchema.safeParse(value).success ? [[key, value as Reading]] : [])),
    ),
    usesLabels,
    guessedSource,
    componentSource: String(said.get(COMPONENT_SOURCE_KEY) ?? guessedSource),
  };
  if (!always && isDeepStrictEqual(vocabulary, last)) return false;
  setSetting(db, 'vocabulary', vocabulary);
  return saveReadings(db, new Meaning(vocabulary).read) > 0;
}

/** Every word that bears on a bug's outcome or its place in the queue. */
export function meaningView(project: Project): MeaningView {
  const meaning = meaningOf(project);
  const { corrected, usesLabels, componentSource } = meaning.vocabulary;
  const counts: Record<TermKind, Map<string, number>> = {
    resolution: new Map(),
    status: new Map(),
    label: new Map(),
    type: new Map(),
  };
  for (const row of countWords(project.db, usesLabels)) {
    for (const kind of ['status', 'resolution', 'type'] as const)
      if (row[kind]) addTo(counts[kind], row[kind], row.bugs);
    for (const label of labelsOf(row)) addTo(counts.label, label, row.bugs);
  }
  const terms = (Object.keys(counts) as TermKind[]).flatMap((kind) =>
    largestFirst(counts[kind]).map(([name, bugs]): TermView => {
      const reading = meaning.readingOf(kind, name);
      return { kind, name, bugs, reading, isCorrected: termKey(kind, name) in corrected };
    }),
  );
  const choices = usesLabels ? sourceChoices(project.db).map(({ source, bugs }) => ({ source, bugs })) : null;
  return { terms, components: choices && { source: componentSource, choices } };
}

/** The word as the project spells it. A slip of the finger must not pass for a correction. */
export function resolveTerm(project: Project, kind: TermKind, typed: string, reading: Reading | null): string {
  const readings: readonly Reading[] = READINGS[kind];
  if (reading && !readings.includes(reading))
    throw new UserError(`A ${kind} is read as one of: ${readings.join(', ')}.`);
  const term = meaningView(project).terms.find((each) => termKey(each.kind, each.name) === termKey(kind, typed));
  if (!term)
    throw new UserError(`No ${kind === 'label' ? 'closed ' : ''}bug in this project has the ${kind} "${typed}".`);
  return term.name;
}

export function resolveComponentSource(project: Project, typed: string): ComponentSource {
  const { components } = meaningView(project);
  if (!components) throw new UserError("This project's tracker has a field for the component.");
  const sources = [...components.choices.map(({ source }) => source), NO_COMPONENTS];
  const bare = (source: string): string => source.toLowerCase().replace(/[\s:/*…-]+$/, '');
  const source = sources.find((each) => each === typed) ?? sources.find((each) => bare(each) === bare(typed));
  if (!source) throw new UserError(`Components can come from: ${sources.map((each) => `"${each}"`).join(', ')}.`);
  return source;
}
