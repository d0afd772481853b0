// A report's answers other than "who", as the lead is shown them.
import type { Answers } from '../../../ml/triage/answers';
import { involvementOf } from '../../../ml/triage/evidence/thread';
import { TOPICS } from '../../../shared/questions';
import type { Involvement, Suggestion } from '../../../shared/suggestions';
import { citationsIn } from '../../store/history-rows';
import type { Project } from '../project';
import type { LabelledReport } from './reports';

const MOST_LABELS = 10;
const LEAST_LACK = 0.1;
const INVOLVEMENTS: Involvement['how'][] = ['patched', 'volunteered', 'asked', 'commented'];

export type ShownAnswers = Pick<
  Suggestion,
  'fate' | 'duplicates' | 'components' | 'labels' | 'priorities' | 'lacks' | 'hasPatch' | 'involved'
>;

export function showAnswers(project: Project, report: LabelledReport, answers: Answers): ShownAnswers {
  const { nameOf } = project.directory();
  const thread = report.comments ?? [];
  const originals = citationsIn(
    project.db,
    answers.duplicates.map(({ candidate }) => candidate.id),
  );
  const involved = Array.from(new Set(thread.map(({ author }) => author)), (login) => ({
    login,
    name: nameOf(login),
    how: involvementOf(thread, login) ?? 'commented',
  }));
  return {
    fate: { fixed: answers.outlook.fixed, byReporter: answers.outlook.fixedByReporter },
    duplicates: answers.duplicates.map(({ candidate, ...rest }, n) => ({ ...candidate, ...originals[n], ...rest })),
    components: answers.components.map(({ candidate, ...rest }) => ({ ...candidate, ...rest })),
    labels: answers.labels
      .flatMap(({ candidate: name, ...rest }) => (report.labels?.includes(name) ? [] : { name, ...rest }))
      .slice(0, MOST_LABELS),
    priorities: answers.priorities.map(({ candidate: value, ...rest }) => ({ value, ...rest })),
    lacks: answers.lacks
      .filter(({ probability }) => probability >= LEAST_LACK)
      .map(({ candidate: topic, ...rest }) => ({ topic, ...TOPICS[topic], ...rest })),
    hasPatch: thread.some(({ offer }) => offer === 'patch'),
    // A reporter who only talks is no news.
    involved: involved
      .filter(({ login, how }) => login !== report.reporter || how === 'patched' || how === 'volunteered')
      .sort((a, b) => INVOLVEMENTS.indexOf(a.how) - INVOLVEMENTS.indexOf(b.how)),
  };
}
