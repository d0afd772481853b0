import { homedir } from 'node:os';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { forkedCompute, type Host } from '../app/host';

/** Makes the command line's host, under Node or in the installed app. */
export type HostMaker = (isInteractive: boolean) => Host;

/** `root` is the folder that Whofix is installed in. */
export function nodeHost(
  root: string,
  isInteractive: boolean,
  launchCompute = forkedCompute(join(root, 'out/main/compute-node.js')),
): Host {
  const home = process.env.WHOFIX_HOME;
  return {
    isInteractive,
    launchCompute,
    resourcesFolder: join(root, 'resources'),
    projectsFolder: home ?? join(homedir(), 'Whofix'),
    dataFolder: home ?? envPaths('Whofix', { suffix: '' }).data,
  };
}
