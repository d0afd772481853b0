import { Anchor, Button, Checkbox, Code, Divider, Group, Modal, SegmentedControl, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Input } from '../../shared/api';
import { calendarDay } from '../../shared/time';
import type { ExportFormat, ProjectStatus } from '../../shared/views';
import { counted } from '../../shared/wording';
import { attempt, call, useCore } from '../client/core';
import { download } from '../client/files';
import { CommandButton } from '../commands/CommandButton';

const FILES: { format: ExportFormat; label: string; extension: string }[] = [
  { format: 'csv', label: 'Save CSV', extension: 'csv' },
  { format: 'json', label: 'Save JSON', extension: 'json' },
  { format: 'minutes', label: 'Save minutes', extension: 'md' },
];

function AssignLinks({ trackerName, ...selection }: Input<'assignLinks'> & { trackerName: string }): ReactNode {
  const { data: links, error } = useCore('assignLinks', selection);
  return (
    <>
      <Text size="sm" c="dimmed">
        {error?.message ??
          (links?.length === 0
            ? 'No assignment is waiting; assign some bugs first.'
            : `Each link lists one person's bugs in ${trackerName}. Select them all there, and paste the login as the assignee.`)}
      </Text>
      {links?.map(({ login, bugs, url }) => (
        <Group key={url} justify="space-between">
          <Code style={{ userSelect: 'all' }}>{login}</Code>
          <Anchor href={url} target="_blank" rel="noreferrer" size="sm">
            Change {counted(bugs.length, 'bug')}
          </Anchor>
        </Group>
      ))}
    </>
  );
}

export function ExportDialog({ project, onClose }: { project: ProjectStatus; onClose(): void }): ReactNode {
  const [scope, setScope] = useState<'meeting' | 'all'>('meeting');
  const [includeRestricted, setIncludeRestricted] = useState(false);
  const { data: preview } = useCore('exportDecisions', { format: 'json', scope, includeRestricted });

  async function save({ format, extension }: (typeof FILES)[number]): Promise<void> {
    const { text } = await call('exportDecisions', { format, scope, includeRestricted });
    download(`${project.name} ${calendarDay(Date.now())}.${extension}`, text);
  }

  return (
    <Modal opened title="Export decisions" size={560} onClose={onClose}>
      <Stack gap="sm">
        <Group justify="space-between">
          <SegmentedControl
            size="xs"
            value={scope}
            onChange={setScope}
            data={[
              { value: 'meeting', label: 'This meeting' },
              { value: 'all', label: 'All decisions' },
            ]}
          />
          <Checkbox
            size="xs"
            label="Include restricted bugs"
            checked={includeRestricted}
            onChange={(event) => setIncludeRestricted(event.currentTarget.checked)}
          />
        </Group>
        <Group gap="xs">
          {FILES.map((file) => (
            <Button
              key={file.format}
              variant="default"
              disabled={preview?.decisions === 0}
              onClick={() => attempt(() => save(file))}
            >
              {file.label}
            </Button>
          ))}
          <Text size="xs" c="dimmed">
            {preview && counted(preview.decisions, 'decision')}
            {preview?.withheld ? `, ${preview.withheld} restricted left out` : ''}
          </Text>
        </Group>
        <Divider label={`Apply in ${project.trackerName}`} labelPosition="left" />
        <AssignLinks trackerName={project.trackerName} scope={scope} includeRestricted={includeRestricted} />
        <Group justify="end">
          <CommandButton command="send">Or send them with an API key…</CommandButton>
        </Group>
      </Stack>
    </Modal>
  );
}
