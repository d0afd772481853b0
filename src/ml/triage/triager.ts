// Puts the answers and a ranking of people together into one next step.

import { componentKey, type Report } from '../../shared/history';
import type { ModelData } from '../../shared/models';
import type { Question } from '../../shared/questions';
import type { Candidate, Heat, Reason } from '../../shared/ranking';
import type { AnswerHeat } from '../../shared/suggestions';
import type { Place } from '../../shared/team';
import { type Answers, answersTo } from './answers';
import { CLASS_EVIDENCE, type ClassEvidence } from './classes/class-evidence';
import { type Fitted, fromData, UNTRAINED } from './fitted';
import { Heatmap } from './heatmap';
import { type Calibration, calibratedChance, UNCALIBRATED } from './learning/calibration';
import { assignmentChance, type Curves, type Options } from './next-step';
import { reasonsFor } from './people/explain';
import type { Present } from './present';
import { TARGETS } from './targets/targets';

/** Answers every question but "who", which any model may. Untrained, it answers by its priors. */
export class Triager {
  readonly curves: Curves | null;
  readonly defaults: Question[];

  private readonly fitted: Fitted;
  private readonly assignmentCalibration: Calibration;

  /** Replay has measured assignments only if the people are ranked by the same data: `ranksPeople`. */
  constructor(
    data: ModelData | undefined,
    private readonly present: Present,
    ranksPeople: boolean,
  ) {
    this.fitted = data ? fromData(data) : UNTRAINED;
    const { curves, defaults, assignmentCalibration } = this.fitted;
    this.curves = curves && !ranksPeople ? { ...curves, assign: [] } : curves;
    this.defaults = defaults;
    this.assignmentCalibration = ranksPeople ? assignmentCalibration : UNCALIBRATED;
  }

  answer(report: Report, explain = false): Answers {
    return answersTo(this.fitted, this.present.query(report), explain);
  }

  /** The chance of the best step of each kind. `first` is the first pick if the bug is handed over. */
  optionsFor(
    { outlook, owners, duplicates, components, lacks }: Answers,
    first: Candidate | undefined,
    isReporterFree: boolean,
  ): Options {
    const asOwner = owners.find(({ candidate }) => candidate === first?.login)?.probability ?? 0;
    return {
      assign:
        first &&
        calibratedChance(assignmentChance(first.probability, outlook.owned, asOwner), this.assignmentCalibration),
      reporter: isReporterFree ? outlook.fixedByReporter : undefined,
      duplicate: duplicates[0]?.probability,
      move: components[0]?.probability,
      needinfo: lacks[0]?.probability,
      park: 1 - outlook.fixed,
    };
  }

  similarTo(report: Report, top: number): { id: string; similarity: number }[] {
    return this.present.similarTo(report, top);
  }

  reasonsFor(report: Report, logins: string[]): Reason[][] {
    const query = this.present.query(report);
    return logins.map((login) => reasonsFor(query, query.log.personOf(login)));
  }

  /** In each of the two reports, what every word adds to their cosine. */
  sharedWords(report: Report, original: Report): AnswerHeat {
    const queries = [report, original].map((each) => this.present.query(each));
    const [own, other] = queries.map((query, n) => {
      const { terms, weights } = queries[1 - n].vector;
      const heatmap = new Heatmap(query);
      return heatmap.show([heatmap.ofTerms((term) => weights[terms.indexOf(term)] ?? 0)]);
    });
    return { ...own, original: other };
  }

  componentHeat(report: Report, place: Place): Heat {
    return this.classHeat(report, 'component', CLASS_EVIDENCE.places, componentKey(place));
  }

  labelHeat(report: Report, label: string): Heat {
    return this.classHeat(report, 'labels', CLASS_EVIDENCE.labels, label);
  }

  private classHeat(report: Report, name: 'component' | 'labels', evidence: ClassEvidence, wanted: string): Heat {
    const query = this.present.query(report);
    const { features, describe } = TARGETS[name];
    const { candidates, rows } = describe(query);
    const heatmap = new Heatmap(query);
    const place = candidates.indexOf(wanted);
    if (place < 0) return heatmap.show([]);
    const row = rows.subarray(place * features.length, (place + 1) * features.length);
    const { contributions } = this.fitted.predictors[name].attribute(row, rows);
    return heatmap.show(
      evidence.heat(heatmap, wanted, (feature) => contributions[features.findIndex((each) => each.name === feature)]),
    );
  }
}
