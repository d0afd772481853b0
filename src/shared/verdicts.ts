// A measurement in a lead's words, for the Accuracy screen and for `evaluate`.
import type { Accuracy, ArrivalAccuracy, Evaluation } from './evaluation';
import { titleOf } from './models';
import { counted, percent } from './wording';

/** A share of fewer bugs than this is noise. */
const FEWEST_BUGS = 20;

const inTen = (share: number): string => (share >= 0.95 ? 'nearly all' : `${Math.round(10 * share)} in 10`);

export function arrivalsIn({ models }: Evaluation): ArrivalAccuracy | undefined {
  return models.find(({ arrivals }) => arrivals)?.arrivals ?? undefined;
}

function sureSentence(evaluation: Evaluation, target: number): string {
  const [{ model, arrivals }] = evaluation.models;
  if (!arrivals) return `${titleOf(model)} measures no confidence, so only your rules make an assignment sure.`;
  const { bugs, sure, right } = arrivals.sure.reduce((best, each) =>
    Math.abs(each.target - target) < Math.abs(best.target - target) ? each : best,
  );
  if (sure === 0)
    return `No step would have been marked sure at your target of ${percent(target)}, so each is a suggestion to check.`;
  const marked = `Of ${counted(bugs, 'arriving bug')}, ${sure.toLocaleString('en')} would have had a step marked sure`;
  if (sure < FEWEST_BUGS)
    return `${marked}, and ${right} of those ${right === 1 ? 'was' : 'were'} right: too few to judge by.`;
  return `${marked}, and ${percent(right / sure)} of those were right, ${right / sure >= target ? 'which meets' : 'short of'} your target of ${percent(target)}.`;
}

/** Two sentences. */
export function verdictOn(evaluation: Evaluation, target: number): string {
  const { top, bugs } = evaluation.models[0].expected;
  const who =
    bugs < FEWEST_BUGS
      ? 'Too few bugs here were fixed by anyone but their reporter to judge who is suggested.'
      : `When someone other than the reporter fixes a bug, Whofix names them first for ${inTen(top[0])} bugs, and among its first five for ${inTen(top[4])}.`;
  return `${who} ${sureSentence(evaluation, target)}`;
}

export function basisOf({ isRewound }: Evaluation): string {
  const method =
    'Whofix went back to five points in your history, learnt what was known then, and answered for the bugs filed next.';
  return isRewound
    ? `${method} Your export has history, so each bug was put back as it was filed.`
    : `${method} Your export has no history, so it holds each bug's final summary and component, which give away more than a new report does. These figures allow for that by misfiling about as many bugs as other trackers' reporters do, so they are estimates. An export with history would settle them.`;
}

export function answersIn(evaluation: Evaluation): { question: string; answer: string }[] {
  const [{ expected }, ...others] = evaluation.models;
  const baseline = others.find(({ model }) => model === 'recent')?.expected;
  const arrivals = arrivalsIn(evaluation);
  const listed = ({ bugs, top }: Accuracy, which: string, right: string, isLong = true): string =>
    bugs < FEWEST_BUGS
      ? `Too few ${which} to measure (${bugs}).`
      : `Of ${bugs.toLocaleString('en')} ${which}, ${right} came first for ${percent(top[0])}${isLong ? `, and among five for ${percent(top[4])}` : ''}.`;
  const who = listed(expected, 'bugs fixed for someone else', 'the fixer');
  const versus =
    baseline && baseline.bugs >= FEWEST_BUGS
      ? ` Picking the component's recent fixers gets ${percent(baseline.top[0])} and ${percent(baseline.top[4])}.`
      : '';
  const answers = [{ question: 'Who will fix it?', answer: who + versus }];
  if (!arrivals) return answers;
  const { duplicate, component, labels, priority, lacks, fate } = arrivals;
  return [
    ...answers,
    {
      question: 'What is it a duplicate of?',
      answer: listed(duplicate, 'duplicates with a known original', 'the original'),
    },
    {
      question: 'Where does it belong?',
      answer: evaluation.isRewound
        ? listed(component, 'bugs that were moved', 'the new component')
        : 'An export without history shows no moves to measure.',
    },
    { question: 'Which labels?', answer: listed(labels, 'bugs with labels', 'one of their labels') },
    { question: 'What priority?', answer: listed(priority, 'bugs with a priority', 'that priority', false) },
    {
      question: 'What does the report lack?',
      answer: listed(lacks, 'reports where a triager asked for more', 'what they asked for', false),
    },
    {
      question: 'Will it be fixed in 180 days?',
      answer:
        fate.bugs < FEWEST_BUGS || fate.auc === null
          ? `Too few bugs of each kind are old enough to tell (${fate.bugs} in all).`
          : `Given one bug that was and one that was not, Whofix had the first ahead ${percent(fate.auc)} of the time; a coin gets 50%. Its chances were off by ${counted(Math.round(100 * fate.calibrationError), 'point')} on average.`,
    },
  ];
}
