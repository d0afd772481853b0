import { getOrCreate, groupBy } from '../../../shared/collections';
import { GRADES, type Grade, STEP_KINDS, type StepKind } from '../../../shared/steps';
import type { Tally, TrackRecord } from '../../../shared/track-record';
import { type Evidence, type ForecastOutcome, outcomeOfForecast } from '../../history/forecast-outcome';
import { BugTable } from '../../store/bug-table';
import { placeLookup } from '../../store/places';
import { getSetting } from '../../store/settings';
import { type FirstForecast, firstForecasts } from '../../store/track-record';
import type { Project } from '../project';
import { commitsByPeople } from '../ranking/commits';
import { circumstancesOf } from '../triage/circumstances';
import { everyDecisionOn } from '../triage/decision-views';

export type JudgedForecast = FirstForecast & ForecastOutcome;

function evidenceIn(project: Project, bugs: BugTable): Evidence {
  const directory = project.directory();
  const developers = new Set(directory.holders.map(directory.personOf));
  const committers = new Map<string, string[]>();
  for (const { author, cites } of commitsByPeople(project.db, directory))
    for (const id of cites) getOrCreate(committers, id, () => []).push(author);
  const circumstances = circumstancesOf(project);
  return {
    ...circumstances,
    asOf: getSetting(project.db, 'lastActivity') ?? Date.now(),
    isDeveloper: (login) => developers.has(directory.personOf(login)),
    committersOf: (id) => committers.get(id) ?? [],
    originalOf(id) {
      const chain = new Set([id]);
      for (const link of chain) {
        const record = bugs.get(link)?.record;
        if (record?.duplicateOf && !circumstances.meaning.isOpen(record)) chain.add(record.duplicateOf);
      }
      return [...chain].pop() ?? id;
    },
  };
}

export function judgedForecasts(project: Project): JudgedForecast[] {
  const { db } = project;
  const [bugs, placeOf, forecasts] = [new BugTable(db), placeLookup(db), firstForecasts(db)];
  const evidence = evidenceIn(project, bugs);
  const decisions = groupBy(
    everyDecisionOn(
      db,
      forecasts.map(({ id }) => id),
    ),
    ({ bug }) => bug,
  );
  return forecasts.flatMap((forecast) => {
    const { id } = forecast;
    const record = bugs.get(id)?.record;
    return record
      ? {
          ...forecast,
          ...outcomeOfForecast(forecast, record, decisions.get(id) ?? [], placeOf(id)?.reason ?? 'closed', evidence),
        }
      : [];
  });
}

function tally(forecasts: JudgedForecast[], what: keyof ForecastOutcome): Tally {
  return {
    hits: forecasts.filter((each) => each[what]).length,
    of: forecasts.filter((each) => each[what] !== null).length,
  };
}

/** How this project's suggestions have fared in real use. */
export function trackRecord(project: Project): TrackRecord {
  const judged = judgedForecasts(project);
  const groups = groupBy(judged, ({ kind, grade }) => `${kind} ${grade}`);
  const rows = (Object.keys(STEP_KINDS) as StepKind[]).flatMap((kind) =>
    (Object.keys(GRADES) as Grade[]).flatMap((grade) => {
      const group = groups.get(`${kind} ${grade}`);
      if (!group) return [];
      return {
        kind,
        grade,
        forecasts: group.length,
        right: tally(group, 'right'),
        accepted: tally(group, 'accepted'),
        stuck: tally(group, 'stuck'),
      };
    }),
  );
  // Parking is right for most of any backlog, and would hide how the steps that change something have done.
  const sure = judged.filter(({ grade, kind }) => grade === 'sure' && kind !== 'park');
  return { rows, sure: tally(sure, 'right'), target: getSetting(project.db, 'preferences').targetPrecision };
}
