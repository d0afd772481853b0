import { component } from './component';
import { duplicate } from './duplicate';
import { fixed, fixedByReporter, owned } from './fate';
import { labels, priority } from './labels';
import { lacks } from './lacks';
import { handedOver, owner, selfFixed } from './who';

export const TARGETS = {
  handedOver,
  selfFixed,
  fixed,
  fixedByReporter,
  owned,
  owner,
  duplicate,
  component,
  labels,
  priority,
  lacks,
};
export type TargetName = keyof typeof TARGETS;
export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];
