import { Anchor, Code, Modal, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';

export function ExportGuide({ nextExportUrl, onClose }: { nextExportUrl?: string | null; onClose(): void }): ReactNode {
  return (
    <Modal opened title="How to make a good export" size={620} onClose={onClose}>
      <Stack gap="sm" fz="sm">
        {nextExportUrl && (
          <Anchor href={nextExportUrl} target="_blank" rel="noreferrer" size="sm" fw={600}>
            Open everything changed since this import
          </Anchor>
        )}
        <Text size="sm">
          Export fixed bugs as well as open ones, a year's worth or more, and while logged in. Several files, folders
          and archives can be dropped together.
        </Text>
        <Text size="sm">
          <b>Bugzilla.</b> Search with no status chosen, add <Code>&limit=0</Code> to the address of the list, which
          otherwise stops at 500 bugs, and press XML under it. Past 10,000 bugs, search one range of dates at a time, or
          sync.
        </Text>
        <Text size="sm">
          <b>Jira.</b> Search for the project's issues, then Export, XML. That stops at 1,000 issues, so export one
          range of dates at a time, such as <Code>created &gt;= 2025-01-01 AND created &lt; 2025-07-01</Code>, and drop
          all the files together; or sync.
        </Text>
        <Text size="sm">
          <b>GitHub.</b> Sync if you can, since only that tells whose pull request closed an issue. Otherwise, in the
          repository's folder, run:
        </Text>
        <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          gh issue list --state all --limit 100000 --json
          number,title,body,state,stateReason,author,assignees,labels,milestone,comments,createdAt,updatedAt,closedAt,url
          &gt; issues.json
        </Code>
      </Stack>
    </Modal>
  );
}
