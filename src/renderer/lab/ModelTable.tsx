import { Badge, Button, Group, Paper } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { MODEL_INFO, MODEL_NAMES, type ModelName, titleOf } from '../../shared/models';
import type { Job, ProjectStatus } from '../../shared/views';
import { act } from '../client/core';
import { DataTable } from '../shell/DataTable';
import { ModelOptions, type Options } from './ModelOptions';

export function ModelTable({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode {
  const [options, setOptions] = useState<Options>({});

  function actionsFor(model: ModelName): ReactNode {
    const isReady = project.readyModels.includes(model);
    const isTraining = jobs.some(({ title, outcome }) => !outcome && title === `Training ${titleOf(model)}`);
    const button = { variant: 'default', size: 'compact-xs' };
    return (
      <Group gap={6} wrap="nowrap">
        {model !== 'recent' && (
          <Button {...button} w={72} disabled={isTraining} onClick={() => act('startTraining', { ...options, model })}>
            {isTraining ? 'Training…' : isReady ? 'Retrain' : 'Train'}
          </Button>
        )}
        {model === project.defaultModel ? (
          <Badge variant="outline" color="var(--mantine-color-anchor)">
            In use
          </Badge>
        ) : (
          isReady && (
            <Button {...button} onClick={() => act('chooseModel', { model })}>
              Use
            </Button>
          )
        )}
      </Group>
    );
  }

  return (
    <>
      <Paper withBorder p="sm" mb="sm">
        <ModelOptions options={options} onChange={(change) => setOptions({ ...options, ...change })} />
      </Paper>
      <DataTable
        rows={MODEL_NAMES}
        keyOf={(model) => model}
        empty={null}
        columns={[
          { heading: 'Model', cell: titleOf },
          { heading: 'From', cell: (model) => MODEL_INFO[model].family },
          { heading: 'Method', cell: (model) => MODEL_INFO[model].method },
          { heading: 'Heatmap', cell: (model) => (MODEL_INFO[model].hasHeatmap ? 'Yes' : 'No') },
          { heading: 'For triage', cell: actionsFor },
        ]}
      />
    </>
  );
}
