import { notifications } from '@mantine/notifications';
import { attempt, call } from './core';

/** The core keeps the error's name and frames, and not its message, which may quote a bug. */
export function logFailure(error: unknown): void {
  if (!(error instanceof Error)) return;
  const stack = (error.stack ?? '').replace(error.message, '').slice(0, 10_000);
  // If the core is what failed, there is nowhere left to say so.
  call('logFailure', { name: error.name.slice(0, 100), stack }).catch(() => {});
}

export function openLog(): Promise<boolean> {
  return attempt(async () => {
    if (await window.whofix?.openLog()) return;
    notifications.show({ message: `The log file is ${(await call('logFilePath', {})).path}`, autoClose: false });
  });
}
