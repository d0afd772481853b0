import { Button, Checkbox, Group, MultiSelect, NativeSelect, Paper, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type Experiment, experimentSchema, PROTOCOLS, type Protocol } from '../../shared/evaluation';
import { MODEL_FAMILIES, MODEL_INFO, MODEL_NAMES, titleOf } from '../../shared/models';
import type { Job } from '../../shared/views';
import { act } from '../client/core';
import { JobProgress } from '../shell/JobProgress';
import { ModelOptions, SizeInput } from './ModelOptions';

const MODEL_ITEMS = MODEL_FAMILIES.map((group) => ({
  group,
  items: MODEL_NAMES.filter((name) => MODEL_INFO[name].family === group).map((value) => ({
    value,
    label: titleOf(value),
  })),
}));

const PAPER_READINGS = {
  verifiedOnly: 'VERIFIED bugs only',
  resolverAsFixer: 'The resolver is the fixer',
  withComments: 'With comments (leaks)',
};

export function ExperimentForm({ last, jobs }: { last: Experiment | undefined; jobs: Job[] }): ReactNode {
  // The last experiment may come from someone else's copy, so what it says of files and downloads is not taken over.
  const [experiment, setExperiment] = useState<Experiment>({
    ...(last ?? experimentSchema.parse({})),
    wordVectors: undefined,
    encoder: undefined,
    download: undefined,
  });
  const change = (changes: Partial<Experiment>): void => setExperiment({ ...experiment, ...changes });
  const running = jobs.find(({ kind, outcome }) => kind === 'evaluation' && !outcome);
  return (
    <Paper withBorder p="sm" mb="sm">
      <Stack gap="xs">
        <Group gap="xs" align="start" wrap="nowrap">
          <MultiSelect
            size="xs"
            flex={1}
            label="Models; the rest are tested against the first"
            searchable
            data={MODEL_ITEMS}
            value={experiment.models}
            onChange={(models) => change({ models })}
          />
          <NativeSelect
            size="xs"
            label="Protocol"
            data={Object.entries(PROTOCOLS).map(([value, about]) => ({ value, label: `${value}: ${about}` }))}
            value={experiment.protocol}
            onChange={(event) => change({ protocol: event.currentTarget.value as Protocol })}
          />
          <SizeInput
            label="Newest fixes"
            placeholder="All"
            value={experiment.newest}
            onChange={(newest) => change({ newest })}
          />
        </Group>
        <ModelOptions options={experiment} onChange={change} />
        <Group justify="space-between" wrap="nowrap">
          <Group wrap="nowrap" flex="none">
            {(Object.keys(PAPER_READINGS) as (keyof typeof PAPER_READINGS)[]).map((name) => (
              <Checkbox
                key={name}
                size="xs"
                label={PAPER_READINGS[name]}
                checked={experiment[name]}
                onChange={(event) => change({ [name]: event.currentTarget.checked })}
              />
            ))}
          </Group>
          {running ? (
            <JobProgress job={running} />
          ) : (
            <Button
              disabled={!experimentSchema.safeParse(experiment).success}
              onClick={() => act('startEvaluation', experiment)}
            >
              Run
            </Button>
          )}
        </Group>
      </Stack>
    </Paper>
  );
}
