import { activity } from './activity';
import { pastWork } from './past-work';
import { references } from './references';
import { reportContext } from './report-context';
import { reporterTies } from './reporter-ties';
import { similarBugs } from './similar-bugs';
import type { Source } from './source';
import { words } from './words';

export const SOURCES: Source[] = [pastWork, similarBugs, words, references, reporterTies, activity, reportContext];
