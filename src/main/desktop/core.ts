import { once } from 'node:events';
import { join } from 'node:path';
import { app, MessageChannelMain, type UtilityProcess, utilityProcess } from 'electron';
import type { Reply } from '../../shared/api';
import type { CoreFolders, FromCore, ToCore } from './core-messages';
import type { KeyStore } from './key-store';
import { openComputeWindow } from './window';

const CORE_LOST: Reply = { ok: false, error: 'Whofix stopped unexpectedly and has restarted; open the project again.' };

function fork(script: string, serviceName: string, args: string[] = []): UtilityProcess {
  return utilityProcess.fork(join(app.getAppPath(), 'out/main', script), args, { serviceName });
}

/** The main process's handle on the core, which runs apart so that the window never waits for it. */
export class Core {
  /** Only the main process can reach the system's key store. */
  keys?: KeyStore;
  private process: UtilityProcess | null = null;
  private readonly waiting = new Map<number, (json: string) => void>();
  private lastId = 0;

  constructor(private readonly folders: CoreFolders) {}

  async call(method: unknown, input: unknown): Promise<Reply> {
    return JSON.parse(await this.callForJson(method, input));
  }

  callForJson(method: unknown, input: unknown): Promise<string> {
    const core = this.process ?? this.start();
    return new Promise((resolve) => {
      this.waiting.set(++this.lastId, resolve);
      core.postMessage({ type: 'call', id: this.lastId, method, input } satisfies ToCore);
    });
  }

  /** Lets the core close the project, which folds its log back into the one file. */
  async close(): Promise<void> {
    if (!this.process) return;
    this.process.postMessage({ type: 'close' } satisfies ToCore);
    await once(this.process, 'exit');
  }

  private start(): UtilityProcess {
    const core = fork('core-process.js', 'Whofix core', [JSON.stringify(this.folders)]);
    core.on('message', (message: FromCore) => {
      if (message.type === 'reply') {
        this.waiting.get(message.id)?.(message.json);
        this.waiting.delete(message.id);
      } else if (message.type === 'find-key') {
        core.postMessage({ type: 'key', secrets: this.keys?.find(message.address) } satisfies ToCore);
      } else if (message.type === 'keep-key') {
        this.keys?.keep(message.address, message.secrets);
      } else {
        const { port1, port2 } = new MessageChannelMain();
        if (message.needsWebGpu) openComputeWindow(port1);
        else fork('compute-process.js', 'Whofix compute').postMessage(null, [port1]);
        core.postMessage({ type: 'compute' } satisfies ToCore, [port2]);
      }
    });
    core.on('exit', () => {
      this.process = null;
      for (const resolve of this.waiting.values()) resolve(JSON.stringify(CORE_LOST));
      this.waiting.clear();
    });
    this.process = core;
    return core;
  }
}
