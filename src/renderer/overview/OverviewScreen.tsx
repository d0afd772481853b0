import { Button, Group, Menu, Select, Title, UnstyledButton } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { componentKey } from '../../shared/history';
import { type Figure, type Overview, type ReportFormat, SINCE_MEETING } from '../../shared/overview';
import { calendarDay } from '../../shared/time';
import type { ProjectStatus } from '../../shared/views';
import { placeName } from '../../shared/wording';
import { attempt, call, useCore } from '../client/core';
import { download } from '../client/files';
import { runCommand } from '../commands/registry';
import { formatDay } from '../format';
import { Notice } from '../shell/Notice';
import { Attention } from './Attention';
import classes from './overview.module.css';
import { Trends } from './Trends';

const REPORTS: [ReportFormat, label: string, ending: string][] = [
  ['html', 'As a web page', 'html'],
  ['markdown', 'As Markdown', 'md'],
  ['json', 'As JSON', 'json'],
];

function ReportMenu({ name }: { name: string }): ReactNode {
  const save = (format: ReportFormat, ending: string): unknown =>
    attempt(async () =>
      download(`${name} ${calendarDay(Date.now())}.${ending}`, (await call('report', { format })).text),
    );
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default">Save a report</Button>
      </Menu.Target>
      <Menu.Dropdown>
        {REPORTS.map(([format, label, ending]) => (
          <Menu.Item key={format} onClick={() => save(format, ending)}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

function Tiles({ overview, onOpen }: { overview: Overview; onOpen(figure: Figure): void }): ReactNode {
  const kinds = Object.keys(SINCE_MEETING) as (keyof typeof SINCE_MEETING)[];
  const tiles = [
    ...kinds.map((kind) => ({ label: SINCE_MEETING[kind], figure: overview.sinceMeeting[kind] })),
    { label: 'Need triage in all', figure: overview.untriaged },
  ];
  return (
    <div className={classes.tiles}>
      {tiles.map(({ label, figure }) => (
        <UnstyledButton
          key={label}
          className={classes.tile}
          disabled={figure.count === 0}
          onClick={() => onOpen(figure)}
        >
          <b>{figure.count.toLocaleString('en')}</b> {label}
        </UnstyledButton>
      ))}
    </div>
  );
}

interface OverviewProps {
  project: ProjectStatus;
  onShowBugs(ids: string[]): void;
  onStartMeeting(): void;
}

export function OverviewScreen({ project, onShowBugs, onStartMeeting }: OverviewProps): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const [wantsComponents, setWantsComponents] = useState(false);
  const components = useCore('choices', {}, { enabled: wantsComponents }).data?.components.toSorted(
    (a, b) => b.bugs - a.bugs,
  );
  const place = components?.find((each) => componentKey(each) === chosen);
  const { data: overview, error } = useCore('overview', { place }, { placeholderData: keepPreviousData });
  // These rest on the year's fixes, which take longer to read, and the rest should not wait for them.
  const { data: risks } = useCore(
    'teamRisks',
    {},
    { enabled: overview !== undefined, placeholderData: keepPreviousData },
  );
  const open = ({ key }: Figure): unknown =>
    attempt(async () => onShowBugs(await call('overviewBugs', { key, place })));

  if (error) return <Notice title="The overview cannot be shown">{error.message}</Notice>;
  if (project.bugs === 0)
    return (
      <Notice title="No bugs yet" action={<Button onClick={() => runCommand('import')}>Import an export</Button>}>
        Once the project has bugs, this page shows what is new, whether the backlog grows, and what needs attention.
      </Notice>
    );
  if (!overview) return null;
  const { lastMeetingAt, since, asOf } = overview;
  return (
    <div className={classes.screen}>
      <Group gap="xs">
        <Title order={2} size="h5" mr="auto">
          {lastMeetingAt
            ? `Since the meeting of ${formatDay(lastMeetingAt)}`
            : asOf
              ? `Since ${formatDay(since)}`
              : 'So far'}
        </Title>
        <Select
          size="xs"
          w={190}
          aria-label="Component"
          placeholder="All components"
          searchable
          clearable
          clearButtonProps={{ 'aria-label': 'All components' }}
          limit={100}
          data={components?.map((each) => ({ value: componentKey(each), label: placeName(each) || 'None' }))}
          value={chosen}
          onFocus={() => setWantsComponents(true)}
          onChange={setChosen}
        />
        <Button variant="default" onClick={() => runCommand('cleanUp')}>
          Clean up…
        </Button>
        <Button variant="default" onClick={() => runCommand('keepWatch')}>
          Keep watch…
        </Button>
        <ReportMenu name={project.name} />
        <Button onClick={onStartMeeting}>Start the meeting</Button>
      </Group>
      <Tiles overview={overview} onOpen={open} />
      <div className={classes.columns}>
        <Attention overview={overview} risks={place ? undefined : risks} onOpen={open} />
        <Trends weeks={overview.weeks} onOpen={open} />
      </div>
    </div>
  );
}
