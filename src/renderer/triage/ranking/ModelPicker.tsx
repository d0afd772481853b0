import { Button, SegmentedControl, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { DAILY_MODELS, MODEL_INFO, type ModelName, titleOf } from '../../../shared/models';
import type { Job, ProjectStatus } from '../../../shared/views';
import { act } from '../../client/core';
import classes from '../triage.module.css';

/** The model in use, then the other daily ones that are ready. */
export function modelsOnOffer({ defaultModel, readyModels }: ProjectStatus): ModelName[] {
  return [...new Set([defaultModel, ...DAILY_MODELS])].filter((name) => readyModels.includes(name)).slice(0, 3);
}

interface ModelPickerProps {
  project: ProjectStatus;
  jobs: Job[];
  model: ModelName;
  onChange(model: ModelName): void;
}

export function ModelPicker({ project, jobs, model, onChange }: ModelPickerProps): ReactNode {
  const ready = modelsOnOffer(project);
  const isTraining = jobs.some(({ title, outcome }) => !outcome && title.endsWith(titleOf('atten-crnn')));
  const hasNetwork = project.readyModels.includes('atten-crnn');
  return (
    <Stack gap={6} className={classes.paneFoot}>
      {ready.length > 1 && (
        <SegmentedControl
          size="xs"
          aria-label="Model"
          value={model}
          data={ready.map((name) => ({ value: name, label: titleOf(name) }))}
          onChange={onChange}
        />
      )}
      <Text size="xs" c="dimmed">
        {MODEL_INFO[model].method} {!MODEL_INFO[model].hasHeatmap && 'It has no word-level explanation.'}
      </Text>
      {(!hasNetwork || model === 'atten-crnn') && (
        <Button variant="default" disabled={isTraining} onClick={() => act('startTraining', { model: 'atten-crnn' })}>
          {isTraining ? 'Training Atten-CRNN…' : hasNetwork ? 'Retrain Atten-CRNN' : 'Train Atten-CRNN'}
        </Button>
      )}
    </Stack>
  );
}
