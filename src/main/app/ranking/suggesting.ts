import { MODELS } from '../../../ml/registry';
import { chooseStep } from '../../../ml/triage/next-step';
import type { ValidInput } from '../../../shared/api';
import { chunks } from '../../../shared/collections';
import type { Report } from '../../../shared/history';
import { type Candidate, ifNotReporter } from '../../../shared/ranking';
import type { NextStep } from '../../../shared/steps';
import type { NamedCandidate, Suggestion } from '../../../shared/suggestions';
import { citationsIn } from '../../store/history-rows';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';
import { pendingAssignments } from '../triage/assignments';
import { placesOf } from '../triage/lifecycle';
import { type ShownAnswers, showAnswers } from './answers';
import { defaultModel, rankerOf, renewOutdated, triagerOf } from './models';
import { applyPolicy, type Ruling } from './policy';
import type { LabelledReport } from './reports';

export type SuggestOptions = Omit<ValidInput<'suggest'>, 'ids'>;

/** A network ranks this many reports at a time. Fusion takes one, so that all its questions share their look-ups. */
const BATCH = 256;

export async function suggest(
  project: Project,
  asWritten: LabelledReport[],
  options: SuggestOptions,
): Promise<Suggestion[]> {
  await renewOutdated(project, options.model);
  const { top, explain, reporterApart, model = defaultModel(project) } = options;
  const ranker = await rankerOf(project, model);
  ranker.setAssignments(pendingAssignments(project));
  const triager = await triagerOf(project, model);
  const directory = project.directory();
  const placeOf = placesOf(project);
  const { targetPrecision } = getSetting(project.db, 'preferences');
  const rule = (ranking: Candidate[], report: Report): Ruling =>
    applyPolicy(ranking, report, directory, Date.now(), placeOf(report.id).handedBackBy);

  function named(candidates: Candidate[], report: Report): NamedCandidate[] {
    const reasons = explain
      ? triager.reasonsFor(
          report,
          candidates.map(({ login }) => login),
        )
      : [];
    return candidates.map((candidate, n) => ({
      ...candidate,
      name: directory.nameOf(candidate.login),
      reasons: reasons[n] ?? [],
    }));
  }

  /** The first pick once the bug is in its likeliest other component. */
  async function moveStep(report: Report, { components: [{ product, component, reasons }] }: ShownAnswers) {
    const moved = { ...report, product, component };
    const [ranking] = await ranker.rank([moved]);
    const [person] = named(rule(ifNotReporter(ranking, report.reporter), moved).ranking.slice(0, 1), moved);
    const theirs =
      person?.reasons.slice(0, 1).map(({ text, bugs }) => ({ text: `${person.name}: ${text}`, bugs })) ?? [];
    return {
      kind: 'move',
      product,
      component,
      login: person?.login ?? null,
      name: person?.name ?? null,
      reasons: [...reasons, ...theirs],
    } as const;
  }

  async function present(report: LabelledReport, modelRanking: Candidate[]): Promise<Suggestion> {
    const handedOver = rule(ifNotReporter(modelRanking, report.reporter), report);
    const together = rule(modelRanking, report);
    const { ranking, notes, isByRule } = reporterApart ? handedOver : together;
    const candidates = named(ranking.slice(0, top), report);
    const [first] = named(handedOver.ranking.slice(0, 1), report);
    const [reporter] = named(
      together.ranking.filter(({ login }) => login === report.reporter),
      report,
    );
    const answers = triager.answer(report, explain);
    const shown = showAnswers(project, report, answers);

    async function nextStep(): Promise<NextStep> {
      if (isByRule)
        return { ...first, kind: 'assign', probability: 1, grade: 'sure', reasons: [{ text: notes[0], bugs: [] }] };
      const helpers = report.comments?.flatMap(({ offer, author }) => (offer ? author : [])) ?? [];
      const mayPark = !report.isSevere && helpers.length === 0;
      const isReporterOutsider = !helpers.includes(report.reporter) && !directory.hasHeldBugs(report.reporter);
      const { kind, ...graded } = chooseStep(
        { ...triager.optionsFor(answers, first, reporter !== undefined), mayPark, isReporterOutsider },
        triager.curves,
        targetPrecision,
      );
      if (kind === 'assign') return { ...first, kind, ...graded };
      if (kind === 'reporter')
        return {
          ...reporter,
          kind: 'assign',
          ...graded,
          reasons: explain ? [{ text: 'Filed this bug', bugs: [] }, ...reporter.reasons] : [],
        };
      if (kind === 'move') return { ...(await moveStep(report, shown)), ...graded } as NextStep;
      if (kind === 'needinfo')
        return { kind, text: shown.lacks[0].question, ...graded, reasons: shown.lacks[0].reasons };
      if (kind === 'park') return { kind, ...graded, reasons: answers.fateReasons };
      const [{ id, summary, reasons }] = shown.duplicates;
      return { kind, id, summary, ...graded, reasons };
    }

    const listed = reporterApart && reporter ? [...candidates, reporter] : candidates;
    const explanations = explain
      ? await ranker.explain(
          report,
          listed.map(({ login }) => login),
        )
      : [];
    for (const [n, { similarFixes: ids, ...explanation }] of explanations.entries()) {
      const similarFixes = citationsIn(project.db, ids).map(({ summary }, place) => ({ id: ids[place], summary }));
      listed[n].explanation = { ...explanation, similarFixes };
    }
    // This comes last, since a move asks about another report.
    const next = await nextStep();

    const isConfident =
      isByRule || (triager.curves?.assign.length ? next.kind === 'assign' && next.grade === 'sure' : null);
    const { id } = report;
    return {
      id,
      model,
      next,
      candidates,
      reporter: (reporterApart && reporter) || null,
      ...shown,
      defaults: triager.defaults,
      isConfident,
      isByRule,
      notes,
    };
  }

  const suggestions: Suggestion[] = [];
  for (const batch of chunks(asWritten, MODELS[model].usesTensors ? BATCH : 1)) {
    const reports = batch.map((report) => ({ ...report, reporter: directory.personOf(report.reporter) }));
    for (const [n, ranking] of (await ranker.rank(reports)).entries())
      suggestions.push(await present(reports[n], ranking));
  }
  return suggestions;
}
