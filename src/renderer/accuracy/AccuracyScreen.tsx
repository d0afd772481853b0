import { Alert, Button, Container, Group, NativeSelect, Paper, Stack, Table, Text, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type Evaluation, TARGET_PRECISIONS } from '../../shared/evaluation';
import { titleOf } from '../../shared/models';
import { answersIn, basisOf, verdictOn } from '../../shared/verdicts';
import type { Job, ProjectStatus } from '../../shared/views';
import { percent } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { formatDate } from '../format';
import { JobProgress } from '../shell/JobProgress';
import { Notice } from '../shell/Notice';
import { Charts } from './Charts';
import { TrackRecord } from './TrackRecord';

function Target({ preferences }: Pick<ProjectStatus, 'preferences'>): ReactNode {
  const targets = [...new Set([...TARGET_PRECISIONS, preferences.targetPrecision])].sort();
  return (
    <Group gap="xs" wrap="nowrap">
      <Text component="label" htmlFor="target" size="sm">
        Mark a step sure only if steps like it are right this often:
      </Text>
      <NativeSelect
        id="target"
        size="xs"
        flex="none"
        data={targets.map((target) => ({ value: String(target), label: percent(target) }))}
        value={String(preferences.targetPrecision)}
        onChange={(event) =>
          act('setPreferences', { ...preferences, targetPrecision: Number(event.currentTarget.value) })
        }
      />
    </Group>
  );
}

function Answers({ evaluation }: { evaluation: Evaluation }): ReactNode {
  const [showsCharts, setShowsCharts] = useState(false);
  return (
    <>
      <Table fz="sm" aria-label="Each question">
        <Table.Tbody>
          {answersIn(evaluation).map(({ question, answer }) => (
            <Table.Tr key={question}>
              <Table.Th scope="row" w={240}>
                {question}
              </Table.Th>
              <Table.Td>{answer}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="sm" c="dimmed">
        Measured on {formatDate(evaluation.measuredAt)}. {basisOf(evaluation)}
      </Text>
      <Group>
        <Button variant="default" aria-expanded={showsCharts} onClick={() => setShowsCharts(!showsCharts)}>
          {showsCharts ? 'Hide the charts' : 'Show the charts'}
        </Button>
      </Group>
      {showsCharts && <Charts evaluation={evaluation} />}
    </>
  );
}

export default function AccuracyScreen({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode {
  const { data: evaluation } = useCore('evaluation', {});
  const running = jobs.find(({ kind, outcome }) => kind === 'evaluation' && !outcome);
  const inUse = project.readyModels.includes('fusion') ? project.defaultModel : 'fusion';
  const measured = evaluation?.models[0].model;
  const measure = running ? (
    <JobProgress job={running} />
  ) : (
    <Button onClick={() => act('startEvaluation', { models: [inUse, 'fusion', 'recent'], forAccuracy: true })}>
      {evaluation ? 'Measure again' : 'Measure'}
    </Button>
  );
  return (
    <Container size="lg" py="md">
      <Stack gap="sm">
        <Group justify="space-between">
          <Title order={2} size="h4">
            Can I trust it?
          </Title>
          {evaluation && measure}
        </Group>
        {measured && measured !== inUse && (
          <Alert color="yellow" title="Out of date">
            These figures are for {titleOf(measured)}, but {titleOf(inUse)} is in use now. Measure again.
          </Alert>
        )}
        {evaluation === null && (
          <Notice title="Not measured yet" action={measure}>
            Whofix goes back to five points in your history, learns what was known then, and answers for the bugs filed
            next. It takes a minute or two.
          </Notice>
        )}
        <Paper withBorder p="md">
          {evaluation && (
            <Text size="lg" mb="sm" role="status" aria-label="Verdict">
              {verdictOn(evaluation, project.preferences.targetPrecision)}
            </Text>
          )}
          <Target preferences={project.preferences} />
        </Paper>
        {evaluation && <Answers evaluation={evaluation} />}
        <TrackRecord />
      </Stack>
    </Container>
  );
}
