import { z } from 'zod';
import { type Input, type Method, type Reply, type Result, requests } from '../../shared/api';
import { messageOf, UserError } from '../../shared/errors';
import { explainInvalid } from '../../shared/invalid-input';
import { explainFailure } from '../store/failures';
import { createHandlers } from './handlers';
import type { Host } from './host';
import type { JobBoard } from './job-board';
import { Workspace } from './workspace';

export interface App {
  call<Name extends Method>(method: Name, input: Input<Name>): Promise<Result<Name>>;
  /** For transports: takes anything, and never throws. */
  reply(method: unknown, input: unknown): Promise<Reply>;
  finishJob: JobBoard['finish'];
  close(): Promise<void>;
}

const methodSchema = z.enum(Object.keys(requests) as Method[]);

/** The core. Every host reaches Whofix through this, and every call is validated here. */
export function createApp(host: Host): App {
  const workspace = new Workspace(host);
  const handlers = createHandlers(workspace);

  async function call<Name extends Method>(method: Name, input: unknown): Promise<Result<Name>> {
    const parsed = requests[method].safeParse(input);
    if (!parsed.success) throw new UserError(explainInvalid(parsed.error.issues[0]));
    try {
      return await handlers[method](parsed.data as never);
    } catch (error) {
      workspace.log.noteFailure(method, error);
      throw new UserError(explainFailure(error), { cause: error });
    }
  }

  return {
    call,
    async reply(method, input) {
      const known = methodSchema.safeParse(method);
      if (!known.success) return { ok: false, error: 'There is no such call.' };
      try {
        return { ok: true, value: await call(known.data, input) };
      } catch (error) {
        return { ok: false, error: messageOf(error) };
      }
    },
    finishJob: (id, watcher) => workspace.jobs.finish(id, watcher),
    close: () => workspace.close(),
  };
}
