import { type Report, reportOf, severityOf } from '../../../shared/history';
import { labelsOf } from '../../../shared/records';
import { placeSchema } from '../../../shared/team';
import { isSevere } from '../../../shared/urgency';
import { threadOf } from '../../history/build-history';
import { readMirroredBugs } from '../../store/history-rows';
import { factsOn } from '../../store/journal';
import { noSuchBug, type Project } from '../project';

/** A report, with the labels that need no suggesting, and whether it is too severe to park. */
export type LabelledReport = Report & { labels?: string[]; isSevere?: boolean };

/** The bugs as they read today, in the component that the lead has moved them to. */
export function storedReports(project: Project, ids: string[]): LabelledReport[] {
  const { db } = project;
  const bugs = new Map(readMirroredBugs(db, ids).map((bug) => [bug.id, bug]));
  const moves = new Map(
    factsOn(db, 'decision', { slot: 'move' }).map(({ subject, value }) => [
      subject,
      placeSchema.safeParse(Object(value).decision).data,
    ]),
  );
  // The history's threads are rid of the notes that someone left on many bugs at once, which one bug cannot tell.
  const threads = project.cached(
    'threads',
    String(project.historyRevision),
    () => new Map(project.recentHistory().bugs.map(({ id, comments }) => [id, comments])),
  );
  return ids.map((id) => {
    const bug = bugs.get(id);
    if (!bug) throw noSuchBug(id);
    const comments = threads.get(id) ?? threadOf(bug, project.directory());
    return {
      ...reportOf({ ...bug, filedAt: bug.createdAt, severity: severityOf(bug), comments }),
      comments,
      labels: labelsOf(bug),
      isSevere: isSevere(bug),
      ...moves.get(id),
    };
  });
}
