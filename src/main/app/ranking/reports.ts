import { type Report, reportOf, severityOf } from '../../../shared/history';
import { labelsOf } from '../../../shared/records';
import { placeSchema } from '../../../shared/team';
import { isSevere } from '../../../shared/urgency';
import { ownNotes, threadOf } from '../../history/build-history';
import { readMirroredBugs } from '../../store/history-rows';
import { factsOn } from '../../store/journal';
import { digestOf } from '../history-digest';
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
  // Threads are rid of the notes that someone left on many bugs at once, which one bug cannot tell.
  const [{ bulkNotes }, { personIn }] = [digestOf(project), project.directory()];
  return ids.map((id) => {
    const bug = bugs.get(id);
    if (!bug) throw noSuchBug(id);
    const comments = threadOf(bug, ownNotes(bug, bulkNotes), personIn);
    return {
      ...reportOf({ ...bug, filedAt: bug.createdAt, severity: severityOf(bug), comments }),
      comments,
      labels: labelsOf(bug),
      isSevere: isSevere(bug),
      ...moves.get(id),
    };
  });
}
