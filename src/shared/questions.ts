import { DAY } from './time';

/** What Fusion answers for each bug, in a lead's words. */
export const QUESTIONS = {
  who: 'who will fix it',
  duplicate: 'duplicates',
  component: 'the right component',
  labels: 'labels',
  priority: 'priority',
  fate: 'whether it will be fixed',
  lacks: 'what a report lacks',
} as const;
export type Question = keyof typeof QUESTIONS;

/** What triagers ask reporters for. */
export const TOPICS = {
  steps: { title: 'steps to reproduce', question: 'Could you give the steps to reproduce this?' },
  example: { title: 'an example', question: 'Could you attach a small example that shows it?' },
  version: { title: 'a version', question: 'Which version and operating system is this on?' },
  log: { title: 'a log or stack trace', question: 'Could you attach the log or the stack trace?' },
  picture: { title: 'a screenshot', question: 'Could you attach a screenshot?' },
} as const;
export type Topic = keyof typeof TOPICS;

/** A fix counts if it comes within this time. */
export const FIX_HORIZON = 180 * DAY;
