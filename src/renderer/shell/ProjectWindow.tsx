import { Tabs } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { type QueueQuery, queueQuerySchema } from '../../shared/queue';
import type { Job, ProjectStatus } from '../../shared/views';
import { act, attempt, call } from '../client/core';
import { useCommands } from '../commands/registry';
import { LogScreen } from '../log/LogScreen';
import { OverviewScreen } from '../overview/OverviewScreen';
import { Watcher } from '../overview/Watcher';
import { TeamScreen } from '../team/TeamScreen';
import { viewQuery } from '../triage/queue/filters';
import { useTriage } from '../triage/state';
import { TriageScreen } from '../triage/TriageScreen';
import { Contained } from './Contained';
import { Header } from './Header';
import { JobReports } from './JobReports';
import { ProjectDialogs } from './ProjectDialogs';
import { SentBanner } from './SentBanner';
import { StatusBar } from './StatusBar';
import classes from './shell.module.css';

// The charts are most of the bundle, and the queue should not wait for them.
const AccuracyScreen = lazy(() => import('../accuracy/AccuracyScreen'));
const LabScreen = lazy(() => import('../lab/LabScreen'));

export function ProjectWindow({ project, jobs }: { project: ProjectStatus; jobs: Job[] }): ReactNode {
  const [screen, setScreen] = useState<string | null>(project.lastMeetingAt === null ? 'Triage' : 'Overview');
  const [teamSection, setTeamSection] = useState<string | null>('people');
  const triage = useTriage();
  useCommands({
    showTriage: () => setScreen('Triage'),
    showTeam: () => setScreen('Team'),
    showAccuracy: () => setScreen('Accuracy'),
    showLog: () => setScreen('Log'),
    showOverview: () => setScreen('Overview'),
    showLab: () => setScreen('Lab'),
    trainNetwork: () => act('startTraining', { model: 'atten-crnn' }),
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

  const showBugs = (ids: string[]): void => showQueue({ view: 'all', order: 'important', ids });

  function reviewGuesses(section: string): void {
    setTeamSection(section);
    setScreen('Team');
  }

  const screens = {
    Triage: <TriageScreen project={project} triage={triage} />,
    Team: <TeamScreen section={teamSection} onSection={setTeamSection} onShowQueue={showQueue} />,
    Accuracy: <AccuracyScreen project={project} jobs={jobs} />,
    Log: <LogScreen project={project} />,
    Overview: (
      <OverviewScreen project={project} onShowBugs={showBugs} onStartMeeting={() => showQueue(viewQuery('meeting'))} />
    ),
    Lab: <LabScreen project={project} jobs={jobs} bugId={triage.currentId} />,
  };
  return (
    <Tabs className={classes.window} value={screen} onChange={setScreen} variant="pills" keepMounted={false}>
      <Header project={project} screen={screen} />
      <JobReports jobs={jobs} onReview={reviewGuesses} />
      <Watcher onShowBugs={showBugs} />
      <SentBanner triage={triage} />
      <main className={classes.screens}>
        {Object.entries(screens).map(([name, content]) => (
          <Tabs.Panel key={name} value={name} className={classes.screen} tabIndex={name === 'Triage' ? undefined : 0}>
            <Contained name={`The ${name} screen`}>
              <Suspense>{content}</Suspense>
            </Contained>
          </Tabs.Panel>
        ))}
      </main>
      <StatusBar project={project} jobs={jobs} />
      <ProjectDialogs project={project} jobs={jobs} triage={triage} />
    </Tabs>
  );
}
