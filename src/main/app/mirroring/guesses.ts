import { sum } from '../../../shared/collections';
import type { Reading } from '../../../shared/meaning';
import { guessAccountKinds } from '../../history/account-kinds';
import { guessAliases } from '../../history/aliases';
import { guessDefaultAssignee } from '../../history/default-assignee';
import { ACTIVITY_SAMPLE, lastSustainedActivity } from '../../history/last-activity';
import { recountAccounts } from '../../store/account-counts';
import { accountsToJudge, possibleAliases, saveAccountGuesses } from '../../store/accounts';
import { readComponents, recountComponents } from '../../store/components';
import { fieldValues, newestActivity } from '../../store/mirror';
import { getSetting, setSetting } from '../../store/settings';
import type { Database } from '../../store/sqlite';
import { everyBug, type Touched } from '../../store/touched';
import { rereadBugs } from './meaning';

/**
 * Redoes what is inferred from the mirror. The lead's corrections are kept apart, and stay.
 * `terms` is what an import has shown of the tracker's words, and `named` the accounts that it told of.
 * Returns the bugs that have changed, or null for all, as when the terms changed how other bugs are read.
 */
export function refreshGuesses(
  db: Database,
  imported: Touched,
  terms?: Map<string, Reading>,
  named: string[] = [],
): string[] | null {
  const { ids, before, after } = rereadBugs(db, terms) ? everyBug(db) : imported;
  recountAccounts(db, before?.accounts, after.accounts);
  recountComponents(db, before?.components, after.components, guessDefaultAssignee);
  const recounted = before && [...before.accounts.counts.keys(), ...after.accounts.counts.keys(), ...named];
  const judged = accountsToJudge(db, recounted ?? null);
  const components = readComponents(db);
  const products = components.map(({ product }) => product);
  saveAccountGuesses(db, judged, guessAccountKinds(judged, products), guessAliases(possibleAliases(db)));
  setSetting(db, 'lastActivity', lastSustainedActivity(newestActivity(db, ACTIVITY_SAMPLE)));
  const since = ids ? { earlier: getSetting(db, 'fieldValues'), ids } : undefined;
  setSetting(db, 'fieldValues', fieldValues(db, ACTIVITY_SAMPLE, since));
  setSetting(db, 'bugCount', sum(components.map(({ bugs }) => bugs)));
  return ids;
}
