import { Button, Container, Group, NativeSelect, Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { titleOf } from '../../shared/models';
import type { Job, ProjectStatus } from '../../shared/views';
import { counted, percent } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { JobProgress } from '../shell/JobProgress';
import { Notice } from '../shell/Notice';
import { Charts } from './Charts';

const TARGETS = [0.5, 0.6, 0.7, 0.75, 0.8, 0.9, 0.95];

function Target({ project: { preferences, operatingPoint, readyModels } }: { project: ProjectStatus }): ReactNode {
  const meaning = operatingPoint
    ? `On the newest handed-over bugs, held out from training, that covers ${percent(operatingPoint.coverage)}: those where the first candidate has ${percent(operatingPoint.confidence)} or more. The rest say "no confident suggestion".`
    : readyModels.includes('fusion')
      ? 'No level of confidence reaches that on the newest handed-over bugs, so no suggestion is called confident. Try a lower target.'
      : 'Confidence is measured when Fusion has trained, which needs fixed bugs.';
  return (
    <Paper withBorder p="sm">
      <Group wrap="nowrap">
        <NativeSelect
          size="xs"
          flex="none"
          label="Target precision"
          data={TARGETS.map((target) => ({ value: String(target), label: percent(target) }))}
          value={String(preferences.targetPrecision)}
          onChange={(event) =>
            act('setPreferences', { ...preferences, targetPrecision: Number(event.currentTarget.value) })
          }
        />
        <Text size="sm" role="status">
          {meaning}
        </Text>
      </Group>
    </Paper>
  );
}

export default function AccuracyScreen({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode {
  const { data: evaluation } = useCore('evaluation', {});
  const running = jobs.find(({ kind, outcome }) => kind === 'evaluation' && !outcome);
  const judged = project.readyModels.includes('fusion') ? project.defaultModel : 'fusion';
  const measure = running ? (
    <JobProgress job={running} />
  ) : (
    <Button onClick={() => act('startEvaluation', { models: [judged, 'recent'] })}>
      {evaluation ? 'Measure again' : 'Measure'}
    </Button>
  );
  const [first] = evaluation?.models ?? [];
  return (
    <Container size="xl" py="md">
      <Stack gap="sm">
        <Group justify="space-between">
          <Title order={2} size="h4">
            Can I trust it?
          </Title>
          {evaluation && measure}
        </Group>
        <Target project={project} />
        {evaluation === null && (
          <Notice title="Not measured yet" action={measure}>
            Whofix goes back to five points in your history, trains on what was known then, and ranks the bugs filed
            next. It takes about a minute.
          </Notice>
        )}
        {evaluation && (
          <>
            <Text size="sm">
              Replayed on {counted(first.handedOver.bugs, 'bug')} that someone other than the reporter fixed,{' '}
              {titleOf(first.model)} had the fixer first <b>{percent(first.handedOver.top[0])}</b> of the time, and
              among its five <b>{percent(first.handedOver.top[4])}</b> of the time. It never saw anything from after the
              point it was ranking at.
            </Text>
            <Charts models={evaluation.models} targetPrecision={project.preferences.targetPrecision} />
          </>
        )}
      </Stack>
    </Container>
  );
}
