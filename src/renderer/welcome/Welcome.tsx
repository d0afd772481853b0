import { Anchor, Button, Group, NavLink, Paper, Stack, Text, Title } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import icon from '../../../resources/icon.svg';
import type { Job } from '../../shared/views';
import { act, useCore } from '../client/core';
import { pickFiles } from '../client/files';
import { transport } from '../client/transport';
import { useCommands } from '../commands/registry';
import { ExportGuide } from '../dialogs/ExportGuide';
import { SyncDialog } from '../dialogs/SyncDialog';
import { JobProgress } from '../shell/JobProgress';
import { JobReports } from '../shell/JobReports';

function RecentProjects(): ReactNode {
  const { data: projects = [] } = useCore('recentProjects', {});
  if (projects.length === 0) return null;
  return (
    <nav aria-label="Recent projects">
      <Text size="xs" fw={600} c="dimmed" px="sm" mb={4}>
        Recent projects
      </Text>
      {projects.slice(0, 4).map(({ path, name }) => (
        <NavLink
          key={path}
          component="button"
          label={name}
          description={path}
          noWrap
          py={4}
          onClick={() => act('openProject', { path })}
        />
      ))}
    </nav>
  );
}

export function Welcome({ jobs }: { jobs: Job[] }): ReactNode {
  const [dialog, setDialog] = useState<'sync' | 'guide' | null>(null);
  useCommands({ sync: () => setDialog('sync'), exportGuide: () => setDialog('guide') });
  const running = jobs.find(({ outcome }) => !outcome);
  return (
    <Stack component="main" justify="center" mih="100vh" w={600} maw="94vw" mx="auto" py="md">
      <Group justify="center" gap="sm">
        <img src={icon} alt="" width={36} height={36} />
        <Title order={1} size="h2">
          Whofix
        </Title>
      </Group>
      <Text ta="center" c="dimmed">
        Who should fix each new bug, and why. Bug text never leaves this computer.
      </Text>
      <Paper radius="lg" p="xl" bg="var(--panel)" bd="2px dashed var(--mantine-color-default-border)">
        <Stack align="center" justify="center" gap="xs" h={190}>
          <IconFileImport size={40} stroke={1.3} color="var(--mantine-color-anchor)" />
          {running ? (
            <JobProgress job={running} />
          ) : (
            <>
              <Text size="lg" fw={600}>
                Drop your tracker's export here
              </Text>
              <Text size="sm" c="dimmed" ta="center">
                XML, CSV or JSON from Bugzilla, Jira or GitHub, with fixed bugs as well as open ones. Folders and
                archives work too.
              </Text>
              <Button size="sm" mt={4} onClick={() => pickFiles('exports')}>
                Choose files…
              </Button>
            </>
          )}
        </Stack>
      </Paper>
      <JobReports jobs={jobs} />
      <Group justify="center" gap="xl">
        <Anchor component="button" size="sm" onClick={() => act('openSample', {})}>
          Try the invented sample
        </Anchor>
        <Anchor component="button" size="sm" onClick={() => setDialog('guide')}>
          How to export
        </Anchor>
        <Anchor component="button" size="sm" onClick={() => setDialog('sync')}>
          Sync with a tracker…
        </Anchor>
        {transport.isDesktop && (
          <Anchor component="button" size="sm" onClick={() => pickFiles('project')}>
            Open a project…
          </Anchor>
        )}
      </Group>
      <RecentProjects />
      {dialog === 'sync' && <SyncDialog onClose={() => setDialog(null)} />}
      {dialog === 'guide' && <ExportGuide onClose={() => setDialog(null)} />}
    </Stack>
  );
}
