import { Badge, Group, Tabs } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import icon from '../../../resources/icon.svg';
import { type QueueQuery, queueQuerySchema } from '../../shared/queue';
import type { Job, ProjectStatus } from '../../shared/views';
import { act, attempt, call } from '../client/core';
import { CommandButton } from '../commands/CommandButton';
import { runCommand, useCommands } from '../commands/registry';
import { LogScreen } from '../log/LogScreen';
import { TeamScreen } from '../team/TeamScreen';
import { useTriage } from '../triage/state';
import { TriageScreen } from '../triage/TriageScreen';
import { JobReports } from './JobReports';
import { ProjectDialogs } from './ProjectDialogs';
import { ProjectMenu } from './ProjectMenu';
import { StatusBar } from './StatusBar';
import classes from './shell.module.css';
import { ThemeToggle } from './ThemeToggle';

// The charts are most of the bundle, and the queue should not wait for them.
const AccuracyScreen = lazy(() => import('../accuracy/AccuracyScreen'));
const LabScreen = lazy(() => import('../lab/LabScreen'));

export function ProjectWindow({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode {
  const [screen, setScreen] = useState<string | null>('Triage');
  const [teamSection, setTeamSection] = useState<string | null>('people');
  const triage = useTriage();
  useCommands({
    showTriage: () => setScreen('Triage'),
    showTeam: () => setScreen('Team'),
    showAccuracy: () => setScreen('Accuracy'),
    showLog: () => setScreen('Log'),
    showLab: () => setScreen('Lab'),
    backUp: () =>
      attempt(async () =>
        notifications.show({ message: `Saved ${(await call('backUp', {})).path}`, autoClose: 10_000 }),
      ),
    closeProject: () => act('closeProject', {}),
    undo: () => triage.turn('undo'),
    redo: () => triage.turn('redo'),
  });

  function showQueue(query: Partial<QueueQuery>): void {
    triage.setQuery(queueQuerySchema.parse(query));
    setScreen('Triage');
  }

  function reviewGuesses(): void {
    setTeamSection('accounts');
    runCommand('showTeam');
  }

  const screens = {
    Triage: <TriageScreen project={project} jobs={jobs} triage={triage} />,
    Team: <TeamScreen section={teamSection} onSection={setTeamSection} onShowQueue={showQueue} />,
    Accuracy: <AccuracyScreen project={project} jobs={jobs} />,
    Log: <LogScreen project={project} />,
    Lab: <LabScreen project={project} jobs={jobs} bugId={triage.currentId} />,
  };
  return (
    <Tabs className={classes.window} value={screen} onChange={setScreen} variant="pills" keepMounted={false}>
      <header className={classes.header}>
        <Group gap={8} flex={1} wrap="nowrap" miw={0}>
          <img src={icon} alt="Whofix" width={22} height={22} />
          <ProjectMenu project={project} />
          {project.isSample && <Badge variant="default">Invented sample</Badge>}
        </Group>
        <Tabs.List>
          {Object.keys(screens).map((name) => (
            <Tabs.Tab key={name} value={name}>
              {name}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Group gap={6} flex={1} justify="end" wrap="nowrap">
          <CommandButton command="palette">Commands</CommandButton>
          <CommandButton command="shortcuts">Keys</CommandButton>
          <ThemeToggle />
        </Group>
      </header>
      <JobReports jobs={jobs} onReview={reviewGuesses} />
      <main className={classes.screens}>
        {Object.entries(screens).map(([name, content]) => (
          <Tabs.Panel key={name} value={name} className={classes.screen} tabIndex={name === 'Triage' ? undefined : 0}>
            <Suspense>{content}</Suspense>
          </Tabs.Panel>
        ))}
      </main>
      <StatusBar project={project} jobs={jobs} />
      <ProjectDialogs project={project} jobs={jobs} />
    </Tabs>
  );
}
