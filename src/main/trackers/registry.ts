import type { TrackerKind } from '../../shared/sync';
import { bugzilla } from './bugzilla';
import { github } from './github';
import { jira } from './jira';
import type { Tracker } from './tracker';

export const TRACKERS: Record<TrackerKind, Tracker> = { bugzilla, jira, github };
