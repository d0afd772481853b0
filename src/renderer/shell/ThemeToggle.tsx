import { ActionIcon, Tooltip, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { IconMoon, IconSun } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function ThemeToggle(): ReactNode {
  const isDark = useComputedColorScheme() === 'dark';
  const { toggleColorScheme } = useMantineColorScheme();
  const label = `Switch to the ${isDark ? 'light' : 'dark'} theme`;
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} onClick={toggleColorScheme}>
        {isDark ? <IconSun size={17} /> : <IconMoon size={17} />}
      </ActionIcon>
    </Tooltip>
  );
}
