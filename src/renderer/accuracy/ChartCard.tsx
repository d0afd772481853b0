import '@mantine/charts/styles.css';
import { Paper, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { percent } from '../../shared/wording';

/** From the Okabe–Ito palette. */
export const COLOURS = ['#2b93cf', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#8c8c8c'];
export const SHARE_AXIS = { domain: [0, 1], ticks: [0, 0.25, 0.5, 0.75, 1] };
export const SHARE_CHART = {
  h: 210,
  valueFormatter: (share: number): string => percent(share),
  yAxisProps: { ...SHARE_AXIS, width: 44 },
};

export function ChartCard({ title, note, children }: { title: string; note: string; children: ReactNode }): ReactNode {
  return (
    <Paper component="figure" withBorder p="sm" m={0}>
      <Text component="figcaption" size="sm" mb="xs">
        <b>{title}</b>
        <Text span display="block" size="xs" c="dimmed">
          {note}
        </Text>
      </Text>
      {children}
    </Paper>
  );
}
