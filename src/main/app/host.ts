import type { Secrets } from '../../shared/sync';
import type { ComputeLauncher } from '../jobs/protocol';
import type { Fetch } from '../trackers/http';

export { forkedCompute } from '../jobs/forked';
export type { ComputeLauncher, Link } from '../jobs/protocol';

/** What a host lends the core. */
export interface Host {
  launchCompute: ComputeLauncher;
  /** The system's way to the network, with its proxies and certificates. Without it, the environment names them. */
  fetch?: Fetch;
  /** Where keys are kept, each for one address. Without it, none is. */
  keys?: {
    find(address: string): Promise<Secrets | undefined>;
    keep(address: string, secrets: Secrets): Promise<void>;
  };
  /** A person is at the interface, as opposed to a script running one command. */
  isInteractive: boolean;
  /** The folder of files that ship with Whofix. */
  resourcesFolder: string;
  /** Where new projects go. */
  projectsFolder: string;
  /** Where the list of recent projects and the sample project are kept. */
  dataFolder: string;
}
