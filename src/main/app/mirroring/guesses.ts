import type { Reading } from '../../../shared/meaning';
import { guessAccountKinds } from '../../history/account-kinds';
import { guessAliases } from '../../history/aliases';
import { DEFAULT_ASSIGNEE_SAMPLE, guessDefaultAssignee } from '../../history/default-assignee';
import { ACTIVITY_SAMPLE, lastSustainedActivity } from '../../history/last-activity';
import { readAccounts, recountAccounts, saveAccountGuesses } from '../../store/accounts';
import { firstAssignees, readComponents, saveComponentGuesses } from '../../store/components';
import { countBugs, fieldValues, newestActivity } from '../../store/mirror';
import { getSetting, setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import type { Touched } from '../../store/touched';
import { rereadBugs } from './meaning';

/**
 * Redoes what is inferred from the mirror. The lead's corrections are kept apart, and stay.
 * `terms` is what an import has shown of the tracker's words. Returns what has changed, which is everything if
 * they changed how other bugs are read.
 */
export function refreshGuesses(db: Database, imported: Touched, terms?: Map<string, Reading>): Touched {
  const changed = rereadBugs(db, terms) ? null : imported;
  // Those who share a bug or wrote its fix are not among the touched.
  const sharesBugs = getSetting(db, 'vocabulary').usesLabels;
  const touched = sharesBugs ? null : changed;
  recountAccounts(db, touched?.logins ?? null, sharesBugs);
  const components = touched?.components ?? null;
  saveComponentGuesses(
    db,
    components,
    firstAssignees(db, components, DEFAULT_ASSIGNEE_SAMPLE).map(({ assignees, ...component }) => ({
      ...component,
      assignee: guessDefaultAssignee(assignees),
    })),
  );
  const accounts = readAccounts(db);
  const products = readComponents(db).map(({ product }) => product);
  saveAccountGuesses(db, guessAccountKinds(accounts, products), guessAliases(accounts));
  setSetting(db, 'lastActivity', lastSustainedActivity(newestActivity(db, ACTIVITY_SAMPLE)));
  setSetting(db, 'fieldValues', fieldValues(db, ACTIVITY_SAMPLE));
  setSetting(db, 'bugCount', countBugs(db));
  return changed;
}
