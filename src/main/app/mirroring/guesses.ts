import { guessAccountKinds } from '../../history/account-kinds';
import { guessAliases } from '../../history/aliases';
import { DEFAULT_ASSIGNEE_SAMPLE, guessDefaultAssignee } from '../../history/default-assignee';
import { ACTIVITY_SAMPLE, lastSustainedActivity } from '../../history/last-activity';
import { readAccounts, recountAccounts, saveAccountGuesses } from '../../store/accounts';
import { firstAssignees, saveComponentGuesses } from '../../store/components';
import { countBugs, fieldValues, newestActivity } from '../../store/mirror';
import { setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';

/** Redoes what is inferred from the mirror as a whole. The lead's corrections are kept apart, and stay. */
export function refreshGuesses(db: Database): void {
  recountAccounts(db);
  const accounts = readAccounts(db);
  saveAccountGuesses(db, guessAccountKinds(accounts), guessAliases(accounts));
  saveComponentGuesses(
    db,
    firstAssignees(db, DEFAULT_ASSIGNEE_SAMPLE).map(({ assignees, ...component }) => ({
      ...component,
      assignee: guessDefaultAssignee(assignees),
    })),
  );
  setSetting(db, 'lastActivity', lastSustainedActivity(newestActivity(db, ACTIVITY_SAMPLE)));
  setSetting(db, 'fieldValues', fieldValues(db, ACTIVITY_SAMPLE));
  setSetting(db, 'bugCount', countBugs(db));
}
