import type { Assignment } from '../../shared/decisions';
import type { Report } from '../../shared/history';
import type { Candidate } from '../../shared/ranking';
import type { Model, Ranker, Source } from '../model';
import { softmax } from '../probability';
import { fromData } from './fitted';
import { Heatmap } from './heatmap';
import { adviceTerms } from './people/advice';
import { candidatesOf } from './people/candidates';
import { explainPerson } from './people/explain';
import { presentOf } from './present';
import type { Query } from './query';
import { handedOver, selfFixed } from './targets/who';
import { train } from './training';

/** Below this a reporter is someone who files bugs for others, and is not offered. */
const UNLIKELY_REPORTER = 0.02;
const RIVALS = 8;

async function load(source: Source): Promise<Ranker> {
  const { data, adviser } = source;
  const { predictors, adviceWeight } = fromData(data);
  const present = await (source.present?.() ?? presentOf(source.history));
  const { past } = present;
  const { log } = past;
  let assignments: Assignment[] = [];

  async function adviceOn(reports: Report[]): Promise<Candidate[][]> {
    return adviceWeight > 0 && adviser ? (await adviser.load()).rank(reports) : [];
  }

  /** The log-odds of each candidate against "someone else", and the adviser's part in them. */
  function weigh(query: Query, advice?: Candidate[]): { logins: string[]; logits: Float64Array; advised: number[] } {
    const logins = candidatesOf(query).map((person) => log.logins[person]);
    const own = predictors.handedOver.logits(handedOver.describe(query));
    const advised = advice ? adviceTerms(own, logins, advice, adviceWeight) : [];
    return { logins, advised, logits: own.map((logit, n) => logit + (advised[n] ?? 0)) };
  }

  function reporterChance(query: Query): number {
    const [chance = 0] = predictors.selfFixed.chances(selfFixed.describe(query));
    return chance < UNLIKELY_REPORTER ? 0 : chance;
  }

  return {
    async rank(reports) {
      const advice = await adviceOn(reports);
      present.assume(assignments);
      return reports.map((report, n) => {
        const query = present.query(report);
        const { logins, logits } = weigh(query, advice[n]);
        const chances = softmax(logits);
        const own = reporterChance(query);
        const others = logins.map((login, place) => ({ login, probability: (1 - own) * chances[place] }));
        return own > 0 ? [{ login: report.reporter, probability: own }, ...others] : others;
      });
    },
    async explain(report, wanted) {
      const [advice] = await adviceOn([report]);
      present.assume(assignments);
      const people = wanted.map((login) => log.personOf(login));
      const query = present.query(report);
      const { logins, logits, advised } = weigh(query, advice);
      const leaders = [...logins.keys()].sort((a, b) => logits[b] - logits[a]).slice(0, RIVALS);
      const heatmap = new Heatmap(query);
      const rivals = leaders.map((n) => candidatesOf(query)[n]);
      return people.map((person) => {
        const predictor = person === query.reporter ? predictors.selfFixed : predictors.handedOver;
        const explanation = explainPerson(heatmap, predictor, person, rivals);
        const weight = advised[candidatesOf(query).indexOf(person)];
        if (adviser && weight !== undefined) explanation.parts.push({ label: adviser.title, weight });
        return explanation;
      });
    },
    setAssignments(latest) {
      assignments = latest;
    },
  };
}

export const model: Model = { train, load };
