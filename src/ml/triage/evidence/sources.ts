import { activity } from './activity';
import { commits } from './commits';
import { holdings } from './holdings';
import { pastWork } from './past-work';
import { references } from './references';
import { reportContext } from './report-context';
import { reporterTies } from './reporter-ties';
import { similarBugs } from './similar-bugs';
import { similarCommits } from './similar-commits';
import { similarSummaries } from './similar-summaries';
import type { Source } from './source';
import { thread } from './thread';
import { words } from './words';

export const SOURCES: Source[] = [
  pastWork,
  similarBugs,
  similarSummaries,
  words,
  references,
  reporterTies,
  holdings,
  thread,
  commits,
  similarCommits,
  activity,
  reportContext,
];
