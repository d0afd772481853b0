import type { Decision } from './decisions';
import type { Reason } from './ranking';
import type { Place } from './team';
import { placeName } from './wording';

export const STEP_KINDS = {
  assign: 'Assign',
  duplicate: 'Duplicate',
  move: 'Move',
  needinfo: 'Ask the reporter',
  park: 'Park',
} as const;
export type StepKind = keyof typeof STEP_KINDS;

/** `sure`: replay shows that such steps reach the lead's target, or a rule gives it. `likely`: more likely than not. */
export const GRADES = { sure: 'Sure', likely: 'Likely', guess: 'A guess' } as const;
export type Grade = keyof typeof GRADES;

export type Step =
  | { kind: 'assign'; login: string; name: string }
  | { kind: 'duplicate'; id: string; summary: string }
  /** The person is the first pick for the new component, if there is one. */
  | ({ kind: 'move'; login: string | null; name: string | null } & Place)
  | { kind: 'needinfo'; text: string }
  | { kind: 'park' };

/**
 * The chance is that the bug ends with that person, in that group of duplicates, or in that component;
 * that a triager here would ask; or, for `park`, that it is not fixed in 180 days.
 */
export type GradedStep = Step & { probability: number; grade: Grade };
export type NextStep = GradedStep & { reasons: Reason[] };

export function describeStep(step: Step): string {
  switch (step.kind) {
    case 'assign':
      return `Assign to ${step.name}`;
    case 'duplicate':
      return `Duplicate of ${step.id}`;
    case 'move':
      return `Move to ${step.component || placeName(step)}${step.name ? `, and assign to ${step.name}` : ''}`;
    case 'needinfo':
      return 'Ask the reporter for more';
    case 'park':
      return 'Park it';
  }
}

/** What taking the step records. */
export function decisionsOf(step: Step): Decision[] {
  switch (step.kind) {
    case 'assign':
      return [{ kind: 'assign', login: step.login }];
    case 'duplicate':
      return [{ kind: 'duplicate', of: step.id }];
    case 'move': {
      const { product, component, login } = step;
      return [{ kind: 'move', product, component }, login ? { kind: 'assign', login } : { kind: 'unassigned' }];
    }
    case 'needinfo':
      return [{ kind: 'needinfo', text: step.text }];
    case 'park':
      return [{ kind: 'unassigned' }];
  }
}
