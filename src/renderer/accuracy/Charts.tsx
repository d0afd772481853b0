import { BarChart, LineChart } from '@mantine/charts';
import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { type Accuracy, DEEPEST_RANK, type ModelEvaluation } from '../../shared/evaluation';
import { titleOf } from '../../shared/models';
import { counted, percent } from '../../shared/wording';
import { formatDate } from '../format';
import { ChartCard, COLOURS, SHARE_AXIS, SHARE_CHART } from './ChartCard';

const NUMERIC_X = { ...SHARE_AXIS, type: 'number' as const, tickFormatter: (share: number): string => percent(share) };

export function Charts({ models, targetPrecision }: { models: ModelEvaluation[]; targetPrecision: number }): ReactNode {
  const [first] = models;
  const series = models.map(({ model }, n) => ({ name: model, label: titleOf(model), color: COLOURS[n] }));
  const compared = { ...SHARE_CHART, series, dataKey: 'label', withLegend: true, legendProps: { height: 30 } };
  const point = (label: string, valueIn: (evaluation: ModelEvaluation) => number): Record<string, string | number> => ({
    label,
    ...Object.fromEntries(models.map((evaluation) => [evaluation.model, valueIn(evaluation)])),
  });
  const topK = (pick: (evaluation: ModelEvaluation) => Accuracy): ReactNode => (
    <BarChart
      {...compared}
      withBarValueLabel
      data={Array.from({ length: DEEPEST_RANK }, (_, n) =>
        point(`Top-${n + 1}`, (evaluation) => pick(evaluation).top[n]),
      )}
    />
  );
  const alone = (name: string, label: string): { name: string; label: string; color: string } => ({
    name,
    label,
    color: COLOURS[0],
  });

  return (
    <SimpleGrid cols={2} spacing="sm">
      <ChartCard title="Handed-over bugs" note={`If not the reporter, who? ${counted(first.handedOver.bugs, 'bug')}.`}>
        {topK(({ handedOver }) => handedOver)}
      </ChartCard>
      <ChartCard
        title="All fixed bugs"
        note={`Those that the reporter fixed included. ${counted(first.all.bugs, 'bug')}.`}
      >
        {topK(({ all }) => all)}
      </ChartCard>
      <ChartCard
        title="Precision against coverage"
        note="Suggesting for only the surest share of bugs (across), how often the first candidate is right (up)."
      >
        <LineChart
          {...SHARE_CHART}
          data={first.precisionCurve}
          dataKey="coverage"
          xAxisProps={NUMERIC_X}
          withDots={false}
          withTooltip={false}
          curveType="linear"
          series={[alone('precision', 'Precision')]}
          referenceLines={[
            {
              y: targetPrecision,
              label: 'Your target',
              labelPosition: 'insideTopRight',
              color: 'var(--mantine-color-dimmed)',
            },
          ]}
        />
      </ChartCard>
      <ChartCard
        title="Calibration"
        note={`The stated chance (across) against how often it came true (up). The mean gap from the dashed ideal is ${(100 * first.calibrationError).toFixed(1)} points.`}
      >
        <LineChart
          {...SHARE_CHART}
          data={first.calibration.map(({ stated, actual }) => ({ stated, actual, ideal: stated }))}
          dataKey="stated"
          xAxisProps={NUMERIC_X}
          withTooltip={false}
          curveType="linear"
          series={[{ name: 'ideal', color: 'gray.6', strokeDasharray: '4 4' }, alone('actual', 'Came true')]}
          lineProps={({ name }) => (name === 'ideal' ? { dot: false } : {})}
        />
      </ChartCard>
      <ChartCard title="Over time" note="Top-1 on the handed-over bugs after each cut-off.">
        <BarChart
          {...compared}
          withBarValueLabel
          data={first.overTime.map(({ cutOff }, n) => point(formatDate(cutOff), ({ overTime }) => overTime[n].top[0]))}
        />
      </ChartCard>
      <ChartCard
        title="By component"
        note="Top-1 on handed-over bugs, in the busiest components, with the number of bugs."
      >
        <BarChart
          {...compared}
          h={Math.max(SHARE_CHART.h, 60 + 24 * first.byComponent.length)}
          orientation="vertical"
          xAxisProps={NUMERIC_X}
          yAxisProps={{ width: 220, interval: 0 }}
          data={first.byComponent.map(({ component, bugs }, n) =>
            point(
              `${component.length > 28 ? `…${component.slice(-27)}` : component || 'None'} (${bugs})`,
              ({ byComponent }) => byComponent[n].top[0],
            ),
          )}
        />
      </ChartCard>
    </SimpleGrid>
  );
}
