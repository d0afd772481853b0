import { getOrCreate } from '../../shared/collections';
import { componentIn, type Outcome, type Reading, type TermKind, termKey, type Vocabulary } from '../../shared/meaning';
import { type BugFields, labelsOf } from '../../shared/records';
import { isOpenByName, labelByName, outcomeByName, resolutionByName, typeByName } from './term-words';

type State = Pick<BugFields, 'status' | 'resolution'>;
type Ending = State & Partial<Pick<BugFields, 'labels' | 'duplicateOf' | 'fixedBy' | 'goneAs'>>;

/** Reads one tracker's words: the lead's corrections first, then its structure, and then their names. */
export class Meaning {
  private readonly known: Record<TermKind, Map<string, Reading | null>> = {
    status: new Map(),
    resolution: new Map(),
    label: new Map(),
    type: new Map(),
  };

  constructor(readonly vocabulary: Vocabulary) {}

  /** Null for a status that tells nothing, not even whether a bug is open. */
  readingOf(kind: TermKind, name: string): Reading | null {
    return getOrCreate(
      this.known[kind],
      name,
      () => this.vocabulary.corrected[termKey(kind, name)] ?? this.guess(kind, name),
    );
  }

  /** Also for a past state. The status decides, because a workflow may leave the resolution set on reopening. */
  readonly isOpen = ({ status, resolution, goneAs }: Ending): boolean => {
    const reading = status ? this.readingOf('status', status) : null;
    return !goneAs && (reading === null ? !resolution : reading === 'open');
  };

  readonly outcomeOf = (bug: Ending): Outcome => {
    if (this.isOpen(bug)) return 'open';
    if (bug.goneAs) return 'unknown';
    // Some workflows have no resolution but "Done", and mark a duplicate by its link alone.
    if (bug.duplicateOf && /^(done)?$/i.test(bug.resolution ?? '')) return 'duplicate';
    const byLabel = this.vocabulary.usesLabels && !bug.fixedBy?.length ? labelsOf(bug) : [];
    const readings = [
      bug.resolution ? this.readingOf('resolution', bug.resolution) : null,
      bug.status ? this.readingOf('status', bug.status) : null,
      ...byLabel.map((label) => this.readingOf('label', label)),
    ];
    // Workflows and bots say "done" of whatever they close, so any other word outweighs that.
    return (
      (['duplicate', 'declined', 'unknown', 'fixed'] as const).find((each) => readings.includes(each)) ?? 'unknown'
    );
  };

  /** Epics and sub-tasks are plans, which need no triage. */
  isPlan({ type }: Pick<BugFields, 'type'>): boolean {
    return Boolean(type) && this.readingOf('type', String(type)) === 'plan';
  }

  /** What is stored beside a bug's own fields. */
  readonly read = (
    bug: Ending & Pick<BugFields, 'summary' | 'labels' | 'component' | 'type'>,
  ): { outcome: Outcome; isPlan: boolean; component: string | null } => {
    const { usesLabels, componentSource } = this.vocabulary;
    const component = usesLabels ? componentIn(componentSource, bug) : bug.component;
    return { outcome: this.outcomeOf(bug), isPlan: this.isPlan(bug), component };
  };

  private guess(kind: TermKind, name: string): Reading | null {
    const stated = this.vocabulary.stated[termKey(kind, name)] as Reading | undefined;
    if (kind === 'label') return labelByName(name);
    if (kind === 'type') return stated ?? typeByName(name);
    // Sites reuse the stock ids, so one counts only where the name says nothing.
    if (kind === 'resolution') return resolutionByName(name) ?? stated ?? 'unknown';
    const isOpen = stated ? stated === 'open' : isOpenByName(name);
    return isOpen === null ? null : isOpen ? 'open' : (outcomeByName(name) ?? 'closed');
  }
}
