import { Kbd } from '@mantine/core';
import type { ReactNode } from 'react';

const MOD = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl';

export function Keys({ keys }: { keys: string | undefined }): ReactNode {
  const name = (key: string): string => (key === 'mod' ? MOD : key[0].toUpperCase() + key.slice(1));
  return keys && <Kbd size="xs">{keys.split('+').map(name).join(' ')}</Kbd>;
}
