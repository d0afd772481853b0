import { LineChart, ScatterChart } from '@mantine/charts';
import { Button, Group, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { range } from '../../shared/collections';
import { comparisonCaption, comparisonColumns, comparisonTable } from '../../shared/comparison';
import { DEPTHS, type Evaluation, type ModelEvaluation } from '../../shared/evaluation';
import { titleOf } from '../../shared/models';
import { percent } from '../../shared/wording';
import { ChartCard, COLOURS, SHARE_CHART } from '../accuracy/ChartCard';
import { download } from '../client/files';
import { DataTable } from '../shell/DataTable';

const FILES = [
  { format: 'csv', label: 'Save CSV', extension: 'csv' },
  { format: 'markdown', label: 'Save Markdown', extension: 'md' },
] as const;
/** Past the palette's end, colours come round again with another dash. */
const DASHES = [undefined, '6 3', '2 3', '10 3 2 3'];
const FITTED_AXIS = { width: 44, domain: ['auto', 'auto'] };
const LEGEND = { withLegend: true, legendProps: { verticalAlign: 'bottom' as const }, h: 250 };

function Lines({
  models,
  valuesOf,
  labelOf,
  isShare = true,
}: {
  models: ModelEvaluation[];
  valuesOf(model: ModelEvaluation): number[];
  labelOf(step: number): string;
  isShare?: boolean;
}): ReactNode {
  const series = models
    .map((model, n) => ({
      name: model.model,
      label: titleOf(model.model),
      color: COLOURS[n % COLOURS.length],
      strokeDasharray: DASHES[Math.floor(n / COLOURS.length)],
      values: valuesOf(model),
    }))
    .filter(({ values }) => values.length > 0);
  if (series.length === 0)
    return (
      <Text size="sm" c="dimmed">
        None of these models learns in epochs.
      </Text>
    );
  const data = range(Math.max(...series.map(({ values }) => values.length))).map((step) => ({
    label: labelOf(step),
    ...Object.fromEntries(series.map(({ name, values }) => [name, values[step]])),
  }));
  const valueFormatter = isShare ? SHARE_CHART.valueFormatter : (loss: number): string => loss.toFixed(2);
  return (
    <LineChart
      valueFormatter={valueFormatter}
      yAxisProps={FITTED_AXIS}
      {...LEGEND}
      data={data}
      dataKey="label"
      series={series}
      curveType="linear"
      dotProps={{ r: 2 }}
    />
  );
}

export function Results({ evaluation, name }: { evaluation: Evaluation; name: string }): ReactNode {
  const { models, experiment, isLeaking } = evaluation;
  const isSplit = experiment.protocol === 'split';
  return (
    <>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" fw={isLeaking ? 600 : undefined}>
          {comparisonCaption(evaluation)}
        </Text>
        <Group gap="xs" flex="none">
          {FILES.map(({ format, label, extension }) => (
            <Button
              key={format}
              variant="default"
              onClick={() =>
                download(`${name} ${experiment.protocol}.${extension}`, comparisonTable(evaluation, format))
              }
            >
              {label}
            </Button>
          ))}
        </Group>
      </Group>
      <DataTable rows={models} keyOf={({ model }) => model} columns={comparisonColumns(evaluation)} empty={null} />
      <SimpleGrid cols={2} spacing="sm" mt="sm">
        <ChartCard title="Top-k" note="How often the fixer is within the first k.">
          <Lines
            models={models}
            valuesOf={({ all, hit }) => (isSplit ? hit : all.top)}
            labelOf={(step) => `Top-${isSplit ? DEPTHS[step] : step + 1}`}
          />
        </ChartCard>
        {isSplit ? (
          <ChartCard title="Recall" note="The share of a developer's bugs among the K likeliest for them.">
            <Lines models={models} valuesOf={({ recall }) => recall} labelOf={(step) => `K = ${DEPTHS[step]}`} />
          </ChartCard>
        ) : (
          <ChartCard title="By round" note="Top-5 in each fold, or after each cut-off.">
            <Lines
              models={models}
              valuesOf={({ byRound }) => byRound.map(({ top }) => top[4])}
              labelOf={(step) => `${step + 1}`}
            />
          </ChartCard>
        )}
        <ChartCard
          title="Accuracy against training time"
          note="Top-5 (up) against the seconds that a round's training took (across)."
        >
          <ScatterChart
            {...LEGEND}
            data={models.map(({ model, seconds, all }, n) => ({
              name: titleOf(model),
              color: COLOURS[n % COLOURS.length],
              data: [{ seconds, accuracy: all.top[4] }],
            }))}
            dataKey={{ x: 'seconds', y: 'accuracy' }}
            yAxisProps={FITTED_AXIS}
            valueFormatter={{ x: (seconds) => `${seconds.toFixed(1)} s`, y: (share) => percent(share) }}
          />
        </ChartCard>
        <ChartCard title="Loss" note="Cross-entropy on held-out bugs after each epoch of the last round.">
          <Lines models={models} valuesOf={({ losses }) => losses} labelOf={(step) => `${step + 1}`} isShare={false} />
        </ChartCard>
      </SimpleGrid>
    </>
  );
}
