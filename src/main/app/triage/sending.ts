import type { ValidInput } from '../../../shared/api';
import { UserError } from '../../../shared/errors';
import type { OutboxItem } from '../../../shared/lifecycle';
import type { Task } from '../../../shared/task';
import { bugsOfDecisions } from '../../store/journal';
import { bugsWithLostAnswers } from '../../store/moves';
import { connectTo } from '../mirroring/connecting';
import { Intake } from '../mirroring/intake';
import type { Project } from '../project';
import { withProjectLock } from '../project-lock';
import { BugSender } from './bug-sender';
import { everyDecisionOn } from './decision-views';
import { outboxItems } from './outbox';

/** Reads each chosen bug again, writes what still waits, and checks the result. The mirror learns what was read. */
export async function sendDecisions(
  project: Project,
  { origins, ...access }: ValidInput<'startSending'>,
  task: Task,
): Promise<OutboxItem[]> {
  const { db, host, path } = project;
  const chosen = new Set(origins);
  const connection = await connectTo(project, access, task);
  if (!connection.account) throw new UserError('Sending needs an API key.');
  return withProjectLock(host.dataFolder, path, task, async () => {
    const ids = [...new Set([...bugsOfDecisions(db, origins), ...bugsWithLostAnswers(db)])];
    const intake = new Intake(project);
    try {
      for (const [n, id] of ids.entries()) {
        await task.report({ stage: `Bug ${id}`, fraction: n / ids.length });
        await new BugSender(project, connection, intake, id).send(chosen);
      }
    } finally {
      try {
        intake.publish('send');
      } finally {
        intake.close();
      }
    }
    return outboxItems(
      project,
      everyDecisionOn(db, ids).filter(({ origin }) => chosen.has(origin)),
    );
  });
}
