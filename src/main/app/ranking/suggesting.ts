import type { ValidInput } from '../../../shared/api';
import { chunks } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { type Candidate, ifNotReporter } from '../../../shared/ranking';
import type { NextStep } from '../../../shared/steps';
import type { NamedCandidate, Suggestion } from '../../../shared/suggestions';
import { placeSchema } from '../../../shared/team';
import { reportLookup } from '../../store/history-rows';
import { factsOn } from '../../store/journal';
import { noSuchBug, type Project } from '../project';
import { pendingAssignments } from '../triage/standings';
import { defaultModel, operatingPoint, rankerOf, renewOutdated, usableModel } from './models';
import { applyPolicy, type Ruling } from './policy';

export type SuggestOptions = Omit<ValidInput<'suggest'>, 'ids'>;

/** Whole rankings are held for this many reports at a time. */
const BATCH = 256;

export async function suggest(project: Project, asWritten: Report[], options: SuggestOptions): Promise<Suggestion[]> {
  await renewOutdated(project, options.model);
  const model = options.model ?? defaultModel(project);
  const ranker = await rankerOf(project, model);
  ranker.setAssignments(pendingAssignments(project));
  const directory = project.directory();
  const isMeasured = (usableModel(project, model)?.precisionCurve.length ?? 0) > 0;
  const confidentFrom = operatingPoint(project, model)?.confidence ?? Number.POSITIVE_INFINITY;
  const named = (candidate: Candidate): NamedCandidate => ({
    ...candidate,
    name: directory.nameOf(candidate.login),
    reasons: [],
  });

  async function present(report: Report, modelRanking: Candidate[]): Promise<Suggestion> {
    const rule = (ranking: Candidate[]): Ruling => applyPolicy(ranking, report, directory, Date.now());
    const handedOver = rule(ifNotReporter(modelRanking, report.reporter));
    const together = rule(modelRanking);
    const { ranking, notes, isByRule } = options.reporterApart ? handedOver : together;
    const candidates = ranking.slice(0, options.top).map(named);
    const reporter = options.reporterApart
      ? together.ranking.filter(({ login }) => login === report.reporter).map(named)
      : [];
    const listed = [...candidates, ...reporter];
    const explanations = options.explain
      ? await ranker.explain(
          report,
          listed.map(({ login }) => login),
        )
      : [];
    for (const [n, explanation] of explanations.entries()) listed[n].explanation = explanation;
    const isConfident = isByRule || (isMeasured ? (handedOver.ranking[0]?.probability ?? 0) >= confidentFrom : null);
    const [first] = handedOver.ranking.map(named);
    const next: NextStep = first
      ? {
          ...first,
          kind: 'assign',
          probability: isByRule ? 1 : first.probability,
          grade: isConfident ? 'sure' : 'guess',
        }
      : { kind: 'park', probability: 0.5, grade: 'guess', reasons: [] };
    const unanswered = {
      duplicates: [],
      components: [],
      labels: [],
      priorities: [],
      lacks: [],
      involved: [],
      defaults: [],
    };
    return {
      ...unanswered,
      next,
      fate: { fixed: 0.5, byReporter: 0 },
      hasPatch: false,
      id: report.id,
      model,
      candidates,
      reporter: reporter[0] ?? null,
      isConfident,
      isByRule,
      notes,
    };
  }

  const suggestions: Suggestion[] = [];
  for (const batch of chunks(asWritten, BATCH)) {
    const reports = batch.map((report) => ({ ...report, reporter: directory.personOf(report.reporter) }));
    for (const [n, ranking] of (await ranker.rank(reports)).entries())
      suggestions.push(await present(reports[n], ranking));
  }
  return suggestions;
}

/** The bugs as they read today, in the component that the lead has moved them to. */
export function storedReports({ db }: Project, ids: string[]): Report[] {
  const reportOf = reportLookup(db);
  const moves = new Map(
    factsOn(db, 'decision', { slot: 'move' }).map(({ subject, value }) => [
      subject,
      placeSchema.safeParse(Object(value).decision).data,
    ]),
  );
  return ids.map((id) => {
    const report = reportOf(id);
    if (!report) throw noSuchBug(id);
    return { ...report, ...moves.get(id) };
  });
}
