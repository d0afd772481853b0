import type { Reading } from '../../../shared/meaning';
import { guessAccountKinds } from '../../history/account-kinds';
import { guessAliases } from '../../history/aliases';
import { DEFAULT_ASSIGNEE_SAMPLE, guessDefaultAssignee } from '../../history/default-assignee';
import { ACTIVITY_SAMPLE, lastSustainedActivity } from '../../history/last-activity';
import { recountAccounts } from '../../store/account-counts';
import { accountsToJudge, possibleAliases, saveAccountGuesses } from '../../store/accounts';
import { readComponents, recountComponents } from '../../store/components';
import { countBugs, fieldValues, newestActivity } from '../../store/mirror';
import { setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import type { Touched } from '../../store/touched';
import { rereadBugs } from './meaning';

/**
 * Redoes what is inferred from the mirror. The lead's corrections are kept apart, and stay.
 * `terms` is what an import has shown of the tracker's words, and `named` the accounts that it told of.
 * Returns what has changed, which is everything if the terms changed how other bugs are read.
 */
export function refreshGuesses(
  db: Database,
  imported: Touched,
  terms?: Map<string, Reading>,
  named: string[] = [],
): Touched {
  const changed = rereadBugs(db, terms) ? null : imported;
  const counted = recountAccounts(db, changed);
  recountComponents(db, changed, DEFAULT_ASSIGNEE_SAMPLE, guessDefaultAssignee);
  const judged = accountsToJudge(db, counted && [...counted, ...named]);
  const products = readComponents(db).map(({ product }) => product);
  saveAccountGuesses(db, judged, guessAccountKinds(judged, products), guessAliases(possibleAliases(db)));
  setSetting(db, 'lastActivity', lastSustainedActivity(newestActivity(db, ACTIVITY_SAMPLE)));
  setSetting(db, 'fieldValues', fieldValues(db, ACTIVITY_SAMPLE));
  setSetting(db, 'bugCount', countBugs(db));
  return changed;
}
