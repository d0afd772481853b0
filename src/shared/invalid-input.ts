import type { z } from 'zod';
import { counted } from './wording';

type Bound = z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall;

const FORMATS: Record<string, string> = { url: 'a web address', date: 'a day, as YYYY-MM-DD' };
const TYPES: Record<string, string> = { int: 'a whole number', number: 'a number', string: 'text' };

function bound(issue: Bound): string {
  const isMost = issue.code === 'too_big';
  const limit = Number(isMost ? issue.maximum : issue.minimum);
  const side = isMost ? (issue.inclusive ? 'at most' : 'under') : issue.inclusive ? 'at least' : 'over';
  if (issue.origin !== 'string' && issue.origin !== 'array') return `must be ${side} ${limit.toLocaleString('en')}`;
  if (!isMost && limit === 1) return 'must not be empty';
  return `must have ${side} ${counted(limit, issue.origin === 'string' ? 'character' : 'item')}`;
}

function requirement(issue: z.core.$ZodIssue): string {
  if (issue.code === 'too_big' || issue.code === 'too_small') return bound(issue);
  if (issue.code === 'invalid_value') return `must be one of: ${issue.values.join(', ')}`;
  const wanted =
    (issue.code === 'invalid_format' && FORMATS[issue.format]) ||
    (issue.code === 'invalid_type' && TYPES[issue.expected]);
  return wanted ? `must be ${wanted}` : 'is not valid';
}

const fieldOf = ({ path }: z.core.$ZodIssue): string => path.findLast((key) => typeof key === 'string') ?? 'input';

/** One plain sentence, in place of the validator's own words. */
export function explainInvalid(issue: z.core.$ZodIssue): string {
  if (issue.code === 'custom') return `${issue.message[0].toUpperCase()}${issue.message.slice(1)}.`;
  return `The ${fieldOf(issue).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} ${requirement(issue)}.`;
}

/** What is wrong with a form's values, by the name of the field, to show beside each. */
export function fieldErrors(schema: z.ZodType, values: unknown): Partial<Record<string, string>> {
  const issues = schema.safeParse(values).error?.issues ?? [];
  return Object.fromEntries(issues.toReversed().map((issue) => [fieldOf(issue), explainInvalid(issue)]));
}
