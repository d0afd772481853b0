import type { Handlers } from '../../../shared/api';
import type { oversightRequests } from '../../../shared/api/oversight';
import { unattendedSchema } from '../../../shared/unattended';
import type { Workspace } from '../workspace';
import { cleanUps } from './clean-up';
import { overview, overviewBugs, teamRisks } from './overview';
import { writeReport } from './report';
import { trackRecord } from './track-record';
import { checkUnattended, type Fetchers, setUnattended } from './unattended';

export function oversightHandlers(workspace: Workspace, fetchers: Fetchers): Handlers<typeof oversightRequests> {
  const { jobs, profile, onProject } = workspace;
  return {
    overview: onProject(overview),
    teamRisks: onProject(teamRisks),
    overviewBugs: onProject(overviewBugs),
    report: onProject((project, { format }) => ({ text: writeReport(project, format) })),
    trackRecord: onProject(trackRecord),
    cleanUps: onProject(cleanUps),
    unattended: onProject(({ path }) => unattendedSchema.parse(profile.watchOn(path) ?? {})),
    setUnattended: onProject((project, settings) => setUnattended(project, profile, settings)),
    checkUnattended: onProject((project) =>
      jobs.isRunning('import') ? [] : checkUnattended(project, profile, fetchers),
    ),
  };
}
