import { Button, SegmentedControl, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { MODEL_TITLES, type ModelName } from '../../../shared/ranking';
import type { Job, ProjectStatus } from '../../../shared/views';
import { act } from '../../client/core';
import classes from '../triage.module.css';

const METHODS: Record<ModelName, string> = {
  fusion: 'Weighs text, component, reporter and recent activity. Reasons are in log-odds.',
  'atten-crnn': 'A neural network that reads only the text and the component. Reasons are in logits.',
  recent: 'Shares of recent fixes. It reads no text, so there is no heatmap.',
};

interface ModelPickerProps {
  project: ProjectStatus;
  jobs: Job[];
  model: ModelName;
  onChange(model: ModelName): void;
}

export function ModelPicker({ project, jobs, model, onChange }: ModelPickerProps): ReactNode {
  const ready = project.readyModels;
  const isTraining = jobs.some(({ title, outcome }) => !outcome && title.includes(MODEL_TITLES['atten-crnn']));
  const hasNetwork = ready.includes('atten-crnn');
  return (
    <Stack gap={6} className={classes.paneFoot}>
      {ready.length > 1 && (
        <SegmentedControl
          size="xs"
          aria-label="Model"
          value={model}
          data={ready.map((name) => ({ value: name, label: MODEL_TITLES[name] }))}
          onChange={onChange}
        />
      )}
      <Text size="xs" c="dimmed">
        {METHODS[model]}
      </Text>
      {(!hasNetwork || model === 'atten-crnn') && (
        <Button variant="default" disabled={isTraining} onClick={() => act('startTraining', { model: 'atten-crnn' })}>
          {isTraining ? 'Training Atten-CRNN…' : hasNetwork ? 'Retrain Atten-CRNN' : 'Train Atten-CRNN'}
        </Button>
      )}
    </Stack>
  );
}
