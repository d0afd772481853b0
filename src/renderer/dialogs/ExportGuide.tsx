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
          <b>Bugzilla.</b> Search with no status chosen, then press XML under the list. CSV works but has no
          descriptions. A search stops at 10,000 bugs, so split it by date, or sync instead.
        </Text>
        <Text size="sm">
          <b>Jira.</b> Search for the project's issues, then Export, XML. CSV with all fields works too.
        </Text>
        <Text size="sm">
          <b>GitHub.</b> In the repository's folder, run:
        </Text>
        <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
          gh issue list --state all --limit 100000 --json
          number,title,body,state,stateReason,author,assignees,labels,comments,createdAt,updatedAt,closedAt,url &gt;
          issues.json
        </Code>
      </Stack>
    </Modal>
  );
}
