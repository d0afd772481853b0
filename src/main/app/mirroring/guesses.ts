import { guessAccountKinds } from '../../history/account-kinds';
import { guessAliases } from '../../history/aliases';
import { DEFAULT_ASSIGNEE_SAMPLE, guessDefaultAssignee } from '../../history/default-assignee';
import { ACTIVITY_SAMPLE, lastSustainedActivity } from '../../history/last-activity';
import { readAccounts, recountAccounts, saveAccountGuesses } from '../../store/accounts';
import { firstAssignees, saveComponentGuesses } from '../../store/components';
import { countBugs, fieldValues, newestActivity } from '../../store/mirror';
import { setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import type { Touched } from '../../store/touched';

/** Redoes what is inferred from the mirror. The lead's corrections are kept apart, and stay. */
export function refreshGuesses(db: Database, touched: Touched): void {
  recountAccounts(db, touched?.logins ?? null);
  const components = touched?.components ?? null;
  const accounts = readAccounts(db);
  saveAccountGuesses(db, guessAccountKinds(accounts), guessAliases(accounts));
  saveComponentGuesses(
    db,
    components,
    firstAssignees(db, components, DEFAULT_ASSIGNEE_SAMPLE).map(({ assignees, ...component }) => ({
      ...component,
      assignee: guessDefaultAssignee(assignees),
    })),
  );
  setSetting(db, 'lastActivity', lastSustainedActivity(newestActivity(db, ACTIVITY_SAMPLE)));
  setSetting(db, 'fieldValues', fieldValues(db, ACTIVITY_SAMPLE));
  setSetting(db, 'bugCount', countBugs(db));
}
