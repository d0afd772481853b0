import type { Handlers } from '../../../shared/api';
import type { teamRequests } from '../../../shared/api/team';
import type { Workspace } from '../workspace';
import { addRule, knownLogin, removeRule, setDefaultAssignee, setPerson } from './edits';
import { nonPeople, people, products, teamView } from './roster';

export function teamHandlers({ onProject, thenRefresh }: Workspace): Handlers<typeof teamRequests> {
  return {
    team: onProject(teamView),
    products: onProject(products),
    nonPeople: onProject(nonPeople),
    people: onProject((project, { logins }) => people(project, logins)),
    findPerson: onProject((project, { login }) => {
      const known = knownLogin(project.directory(), login);
      return known ? people(project, [known])[0] : null;
    }),
    setPerson: thenRefresh((project, { login, facts }) => setPerson(project, login, facts)),
    addRule: thenRefresh(addRule),
    removeRule: thenRefresh((project, { id }) => removeRule(project, id)),
    setDefaultAssignee: onProject((project, { login, ...place }) => setDefaultAssignee(project, place, login)),
  };
}
