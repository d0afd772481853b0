/** A failure that the lead can act on. Its message is one plain sentence, shown as it is. */
export class UserError extends Error {}

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.trim().split('\n')[0] ?? '';
}
