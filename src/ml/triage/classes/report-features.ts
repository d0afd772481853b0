// What the report, its thread and its reporter are like, whatever the question.
import type { Report } from '../../../shared/history';
import type { Topic } from '../../../shared/questions';
import { DAY } from '../../../shared/time';
import { daysPassed } from '../decay';
import type { Action } from '../past/facts';
import type { Scope } from '../past/scopes';
import { once, type Query } from '../query';

const SEARCHED_CHARACTERS = 2500;

const SIGNS: Record<Topic, RegExp> = {
  steps: /steps|to repro|\n\s*(?:1[.)]|#) /i,
  example: /```|\{code|attach|sample|test ?case|github\.com|playground|[{;]\r?\n/i,
  version: /\d\.\d|version/i,
  log: /\n\s*at [\w.$]+|exception|traceback|backtrace|\blog\b|0x[\da-f]{6}/i,
  picture: /screen ?(?:shot|cast)|\.(?:png|jpe?g|gif|mp4)\b|!\[|<img|video/i,
};

/** Whether the report seems to give it already. */
export const gives = ({ description }: Report, topic: Topic): boolean =>
  SIGNS[topic].test(description.slice(0, SEARCHED_CHARACTERS));

export const ageOf = ({ report, time }: Query): number => daysPassed(report.filedAt ?? time, time);

function byReporter(action: Action, days: number): (query: Query) => number {
  return ({ log, reporter, time }) => Math.log(1 + log.countWithin(reporter, action, time, days * DAY));
}

/** How much of it there has lately been in the report's group. */
function paceIn(scope: Scope, action: Action, days: number): (query: Query) => number {
  return (query) =>
    Math.log(1 + query.log.eventsBy(scope, action).countWithin(query.groups[scope], query.timeOf(action), days * DAY));
}

const MEASURES: Record<string, (query: Query) => number> = {
  age: (query) => Math.log(1 + ageOf(query)),
  ageInYears: (query) => Math.log(1 + ageOf(query) / 365),
  staleness: ({ report, time }) => Math.log(1 + daysPassed(time, report.filedAt ?? time)),
  length: ({ report }) => Math.log(20 + Math.min(8000, report.description.length)),
  summaryLength: ({ report }) => Math.log(10 + report.summary.length),
  novelty: ({ vector }) => 1 - vector.knownShare,
  isQuestion: ({ report }) => Number(report.summary.includes('?')),
  comments: ({ thread }) => Math.log(1 + thread.length),
  silence: (query) => Math.log(1 + Math.min(ageOf(query), daysPassed(query.thread.at(-1)?.at ?? 0, query.time))),
  hasOffer: ({ thread }) => Number(thread.some(({ offer }) => offer)),
  wasAsked: ({ thread }) => Number(thread.some(({ asks }) => asks)),
  'reporter.fixes': byReporter('fix', 365),
  'reporter.fixesLately': byReporter('fix', 30),
  'reporter.comments': byReporter('comment', 365),
  'reporter.reports': byReporter('report', 365),
  'reporter.reportsToday': paceIn('reporter', 'report', 1),
  'reporter.reportsLately': paceIn('reporter', 'report', 30),
  'component.reportsThisWeek': paceIn('component', 'report', 7),
  'component.reports': paceIn('component', 'report', 90),
  'component.fixes': paceIn('component', 'fix', 90),
  'component.fixesLately': paceIn('component', 'fix', 14),
  'tag.fixes': paceIn('tag', 'fix', 90),
  ...Object.fromEntries(
    (Object.keys(SIGNS) as Topic[]).map((topic) => [
      `gives.${topic}`,
      ({ report }: Query) => Number(gives(report, topic)),
    ]),
  ),
};

export const REPORT_FEATURES = Object.keys(MEASURES).map((name) => `report.${name}`);
export const reportFeaturesOf = once((query: Query): number[] =>
  Object.values(MEASURES).map((measure) => measure(query)),
);
