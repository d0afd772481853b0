import type { ReactNode } from 'react';
import classes from './keys.module.css';

const NAMES: Record<string, string> = { mod: navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl' };

export function Keys({ keys }: { keys: string | undefined }): ReactNode {
  const name = (key: string): string => NAMES[key] ?? key[0].toUpperCase() + key.slice(1);
  return keys && <kbd className={classes.keys}>{keys.split('+').map(name).join(' ')}</kbd>;
}
