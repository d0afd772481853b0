import { getHotkeyHandler, useWindowEvent } from '@mantine/hooks';
import { useEffect, useEffectEvent } from 'react';
import { COMMANDS, type CommandId, commandsIn } from '../../shared/commands';

type Handlers = Partial<Record<CommandId, () => unknown>>;

const handlers = new Map<CommandId, () => void>();
const ARROWS: Record<string, CommandId> = { ArrowDown: 'next', ArrowUp: 'previous' };
/** A held key may move through the queue, but must not decide bug after bug. */
const REPEATABLE: CommandId[] = ['next', 'previous', 'readOn', 'readBack'];

export function isAvailable(id: CommandId): boolean {
  return handlers.has(id);
}

export function runCommand(id: CommandId): void {
  handlers.get(id)?.();
}

/** For keys and menus, which must not reach behind an open dialog. */
function runUnlessBusy(id: CommandId): void {
  if (!document.querySelector('[role="dialog"], [role="menu"]')) runCommand(id);
}

/** Offers commands for as long as the component is on screen. */
export function useCommands(offered: Handlers): void {
  const run = useEffectEvent((id: CommandId) => void offered[id]?.());
  const ids = Object.keys(offered).join();
  useEffect(() => {
    const list = ids.split(',').filter(Boolean) as CommandId[];
    for (const id of list) handlers.set(id, () => run(id));
    return () => {
      for (const id of list) handlers.delete(id);
    };
  }, [ids]);
}

function commandFor(event: KeyboardEvent): CommandId | undefined {
  const target = event.target as HTMLElement;
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  const isTyping = target.matches('textarea, select, input:not([type="checkbox"], [type="radio"])');
  if (isTyping && !isModified) return undefined;
  if (event.key === 'Enter' && target.matches('button, a, summary')) return undefined;
  const isOnQueue = target.matches('body, [role="listbox"]');
  if (event.key === ' ' && !isOnQueue) return undefined;
  if (ARROWS[event.key] && isOnQueue) return ARROWS[event.key];
  return commandsIn(COMMANDS).find(([, { keys }]) => {
    // Digits and signs need Shift on some layouts, so they go by the character typed.
    if (keys && /^[^a-z]$/.test(keys)) return !isModified && event.key === keys;
    let matches = false;
    const mark = (): void => {
      matches = true;
    };
    if (keys) getHotkeyHandler([[keys, mark, { preventDefault: false }]])(event);
    return matches;
  })?.[0];
}

export function useCommandKeys(): void {
  useWindowEvent('keydown', (event) => {
    const id = commandFor(event);
    if (!id || !isAvailable(id) || document.querySelector('[role="dialog"], [role="menu"]')) return;
    event.preventDefault();
    if (!event.repeat || REPEATABLE.includes(id)) runCommand(id);
  });
  useEffect(() => window.whofix?.onCommand(runUnlessBusy), []);
}
