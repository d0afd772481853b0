import { Container, Group, Tabs, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Job, ProjectStatus } from '../../shared/views';
import { useCore } from '../client/core';
import { Notice } from '../shell/Notice';
import { ExperimentForm } from './ExperimentForm';
import { HeatmapPair } from './HeatmapPair';
import { ModelTable } from './ModelTable';
import { Results } from './Results';

interface LabProps {
  project: ProjectStatus;
  jobs: Job[];
  /** The bug on show in the queue. */
  bugId: string | undefined;
}

export default function LabScreen({ project, jobs, bugId }: LabProps): ReactNode {
  const { data: last } = useCore('experiment', {});
  return (
    <Container size="xl" py="md">
      <Group align="baseline" gap="sm" mb={4}>
        <Title order={2} size="h4">
          Lab
        </Title>
        <Text size="sm" c="dimmed">
          Every model of the two papers, on your own history. Triage needs none of this.
        </Text>
      </Group>
      <Tabs defaultValue="compare" keepMounted={false}>
        <Tabs.List mb="sm">
          <Tabs.Tab value="compare">Compare</Tabs.Tab>
          <Tabs.Tab value="models">Models</Tabs.Tab>
          <Tabs.Tab value="heatmaps">Heatmaps</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="compare">
          {last !== undefined && <ExperimentForm last={last?.experiment} jobs={jobs} />}
          {/* A chart cannot lose a series, so each result gets new ones. */}
          {last && <Results key={last.measuredAt} evaluation={last} name={project.name} />}
          {last === null && (
            <Notice title="Nothing compared yet">
              Pick models and run. A network takes minutes a round, and a run that is stopped goes on where it left off.
            </Notice>
          )}
        </Tabs.Panel>
        <Tabs.Panel value="models">
          <ModelTable project={project} jobs={jobs} />
        </Tabs.Panel>
        <Tabs.Panel value="heatmaps">
          <HeatmapPair project={project} firstId={bugId} />
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
