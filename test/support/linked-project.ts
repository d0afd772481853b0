import { newProject } from './project';

/** A new project, and the calls that link it to a server. */
export function linkedProject({ url, ...secrets }, hostChanges) {
  const project = newProject(hostChanges);
  return {
    ...project,
    sync: (source = {}, changes = {}) =>
      project.run('startSync', { source: { url, ...source }, ...secrets, ...changes, into: project.path }),
    /** Sends the whole outbox, and gives each item's state, with the reason unless it was sent. */
    async send() {
      const origins = (await project.call('outbox')).map(({ origin }) => origin);
      const items = await project.run('startSending', { url, ...secrets, origins });
      return items.map(({ state, detail }) => (state === 'sent' ? state : `${state}: ${detail}`));
    },
  };
}
