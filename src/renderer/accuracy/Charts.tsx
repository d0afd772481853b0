import { BarChart, LineChart } from '@mantine/charts';
import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Evaluation, ModelEvaluation } from '../../shared/evaluation';
import { titleOf } from '../../shared/models';
import { arrivalsIn } from '../../shared/verdicts';
import { percent } from '../../shared/wording';
import { formatDate } from '../format';
import { ChartCard, COLOURS, SHARE_AXIS, SHARE_CHART } from './ChartCard';

const NUMERIC_X = { ...SHARE_AXIS, type: 'number' as const, tickFormatter: (share: number): string => percent(share) };

function Reliability({ title, bins }: { title: string; bins: ModelEvaluation['calibration'] }): ReactNode {
  return (
    <ChartCard
      title={title}
      note="The chance shown (across) against how often it came true (up). The dashed line is perfect."
    >
      <LineChart
        {...SHARE_CHART}
        data={bins.map(({ stated, actual }) => ({ stated, actual, ideal: stated }))}
        dataKey="stated"
        xAxisProps={NUMERIC_X}
        withTooltip={false}
        curveType="linear"
        series={[
          { name: 'ideal', color: 'gray.6', strokeDasharray: '4 4' },
          { name: 'actual', label: 'Came true', color: COLOURS[0] },
        ]}
        lineProps={({ name }) => (name === 'ideal' ? { dot: false } : {})}
      />
    </ChartCard>
  );
}

export function Charts({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const models = evaluation.models.filter(({ model }, n) => n === 0 || model === 'recent');
  const [first] = models;
  const fate = arrivalsIn(evaluation)?.fate;
  const series = models.map(({ model }, n) => ({ name: model, label: titleOf(model), color: COLOURS[n] }));
  const compared = { ...SHARE_CHART, series, dataKey: 'label', withLegend: true, legendProps: { height: 30 } };
  const point = (label: string, valueIn: (evaluation: ModelEvaluation) => number): Record<string, string | number> => ({
    label,
    ...Object.fromEntries(models.map((each) => [each.model, valueIn(each)])),
  });

  return (
    <SimpleGrid cols={2} spacing="sm">
      <Reliability title="Does the first person's chance come true?" bins={first.calibration} />
      {fate && fate.bugs > 0 && <Reliability title="Does the chance of a fix come true?" bins={fate.calibration} />}
      <ChartCard title="Over time" note="How often the fixer came first, after each point in your history.">
        <BarChart
          {...compared}
          withBarValueLabel
          data={first.overTime.map(({ cutOff }, n) => point(formatDate(cutOff), ({ overTime }) => overTime[n].top[0]))}
        />
      </ChartCard>
      <ChartCard
        title="By component"
        note="How often the fixer came first in the busiest components, with the number of bugs."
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
