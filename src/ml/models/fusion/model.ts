import type { Assignment } from '../../../shared/decisions';
import type { Report } from '../../../shared/history';
import type { Candidate } from '../../../shared/ranking';
import { softmax } from '../../probability';
import type { Model, Ranker, Source } from '../model';
import { adviceTerms } from './advice';
import type { Dossier } from './evidence';
import { featureRows } from './features';
import { fromData } from './fitted';
import { NOBODY } from './ledger';
import { presentOf } from './present';
import { explainPerson } from './reasons';
import { train } from './training';
import { WordShares } from './word-shares';

/** Below this a reporter is someone who files bugs for others, and is not offered. */
const UNLIKELY_REPORTER = 0.02;
const RIVALS = 8;

async function load({ data, history, adviser }: Source): Promise<Ranker> {
  const fitted = fromData(data);
  const present = await presentOf(history);
  const { evidence, now } = present;
  const { ledger } = evidence;
  let assignments: Assignment[] = [];

  async function adviceOn(reports: Report[]): Promise<Candidate[][]> {
    return fitted.adviceWeight > 0 && adviser ? (await adviser.load()).rank(reports) : [];
  }

  /** The log-odds of each candidate against "someone else", and the adviser's part in them. */
  function weigh(
    dossier: Dossier,
    advice: Candidate[] | undefined,
  ): { logins: string[]; logits: Float64Array; advised: number[] } {
    const logins = dossier.candidates.map((person) => ledger.logins[person]);
    const own = fitted.handedOver.logits(fitted.handedOver.standardise(featureRows(dossier, dossier.candidates)));
    const advised = advice ? adviceTerms(own, logins, advice, fitted.adviceWeight) : [];
    return { logins, advised, logits: own.map((logit, n) => logit + (advised[n] ?? 0)) };
  }

  function reporterChance(dossier: Dossier): number {
    if (dossier.reporter === NOBODY) return 0;
    const [chance] = softmax(
      fitted.reporter.logits(fitted.reporter.standardise(featureRows(dossier, [dossier.reporter]))),
    );
    return chance < UNLIKELY_REPORTER ? 0 : chance;
  }

  return {
    async rank(reports) {
      const advice = await adviceOn(reports);
      present.assume(assignments);
      return reports.map((report, n) => {
        const dossier = evidence.gather(report, now);
        const { logins, logits } = weigh(dossier, advice[n]);
        const chances = softmax(logits);
        const own = reporterChance(dossier);
        const others = logins.map((login, place) => ({ login, probability: (1 - own) * chances[place] }));
        return own > 0 ? [{ login: report.reporter, probability: own }, ...others] : others;
      });
    },
    async explain(report, wanted) {
      const [advice] = await adviceOn([report]);
      present.assume(assignments);
      const people = wanted.map((login) => ledger.personOf(login));
      const dossier = evidence.gather(report, now);
      const { logins, logits, advised } = weigh(dossier, advice);
      const leaders = [...logins.keys()].sort((a, b) => logits[b] - logits[a]).slice(0, RIVALS);
      const comparison = {
        dossier,
        shares: new WordShares(evidence, dossier),
        rivals: leaders.map((n) => dossier.candidates[n]),
      };
      return people.map((person) => {
        const explanation = explainPerson(
          comparison,
          person === dossier.reporter ? fitted.reporter : fitted.handedOver,
          person,
        );
        const weight = advised[dossier.candidates.indexOf(person)];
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
