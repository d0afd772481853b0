import type { ValidInput } from '../../../shared/api';
import { COMPONENT_SOURCE_KEY, describeSource, termKey } from '../../../shared/meaning';
import type { Project } from '../project';
import { commit } from '../triage/journal';
import { resolveComponentSource, resolveTerm } from './meaning';

export function setTerm(project: Project, { kind, name: typed, reading }: ValidInput<'setTerm'>): void {
  const name = resolveTerm(project, kind, typed, reading);
  commit(project, `Read the ${kind} "${name}" as ${reading ?? 'Whofix guesses'}`, [
    { topic: 'term', subject: termKey(kind, name), slot: '', value: reading },
  ]);
}

export function setComponentSource(project: Project, { source: typed }: ValidInput<'setComponentSource'>): void {
  const source = typed === null ? null : resolveComponentSource(project, typed);
  commit(project, `Take components from ${source === null ? 'where Whofix guesses' : describeSource(source)}`, [
    { topic: 'term', subject: COMPONENT_SOURCE_KEY, slot: '', value: source },
  ]);
}
