import { Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

interface NoticeProps {
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

/** Fills a pane that has nothing to show, and says what to do next. */
export function Notice({ title, children, action }: NoticeProps): ReactNode {
  return (
    <Stack align="center" gap={6} p="xl" m="auto" maw={420} ta="center" role="status">
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" mb={6}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}
