import { sum } from '../../../shared/collections';
import type { Candidate } from '../../../shared/ranking';
import { crossEntropy, type ScoredCase, softmax } from '../../probability';

/** Keeps a person whom the adviser never met from being ruled out. */
const FLOOR = 0.01;
const WEIGHTS = [0.05, 0.1, 0.2, 0.3, 0.45];
const FEWEST_BUGS = 40;
/** Advice must make the held-out answers this much likelier, in log-likelihood over all of them. */
const SMALLEST_GAIN = 3;

/** What the adviser adds to each candidate's logit. It moves chance among them, and leaves "someone else" as it was. */
export function adviceTerms(
  logits: ArrayLike<number>,
  logins: string[],
  advice: Candidate[],
  weight: number,
): number[] {
  const chances = new Map(advice.map(({ login, probability }) => [login, probability]));
  const terms = logins.map((login) => weight * Math.log((chances.get(login) ?? 0) + FLOOR));
  const shares = softmax(Array.from(logits).slice(0, logins.length));
  const level = Math.log(sum(terms.map((term, n) => shares[n] * Math.exp(term))));
  return terms.map((term) => term - level);
}

export type AdvisedCase = ScoredCase & { candidates: string[]; advice: Candidate[] };

/** The weight that helps most on bugs that neither model had learnt; zero unless the help is clear. */
export function fitAdviceWeight(cases: AdvisedCase[]): number {
  if (cases.length < FEWEST_BUGS) return 0;
  const lossAt = (weight: number): number =>
    cases.length *
    crossEntropy(
      cases.map(({ scores, answer, candidates, advice }) => {
        const terms = adviceTerms(scores, candidates, advice, weight);
        return { answer, scores: Array.from(scores, (score, n) => score + (terms[n] ?? 0)) };
      }),
    );
  const [best] = WEIGHTS.map((weight) => ({ weight, loss: lossAt(weight) })).sort((a, b) => a.loss - b.loss);
  return lossAt(0) - best.loss >= SMALLEST_GAIN ? best.weight : 0;
}
