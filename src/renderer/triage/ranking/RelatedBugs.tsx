import { Anchor, Divider, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { placeName } from '../../../shared/wording';
import { useCore } from '../../client/core';
import classes from '../triage.module.css';

export function RelatedBugs({ id, onOpenBug }: { id: string; onOpenBug(id: string): void }): ReactNode {
  const { data: related } = useCore('related', { id });
  if (!related || related.similar.length === 0) return null;
  return (
    <>
      <Divider color="var(--line)" />
      <Text component="h3" size="xs" fw={600} c="dimmed" px="sm" pt={10} pb={4}>
        Similar bugs
      </Text>
      {related.component && (
        <Text size="xs" className={classes.note}>
          Bugs like this are in <b>{placeName(related.component)}</b>. Press M to move it.
        </Text>
      )}
      <Stack gap={4} px="sm" pb="sm">
        {related.similar.slice(0, 3).map(({ id, summary, resolution, isLikelyDuplicate }) => (
          <div key={id}>
            <Anchor
              component="button"
              size="xs"
              ta="left"
              display="block"
              maw="100%"
              truncate
              title={summary ?? ''}
              onClick={() => onOpenBug(id)}
            >
              {id} · {summary}
            </Anchor>
            <Text size="xs" c="dimmed">
              {resolution?.toLowerCase() || 'open'}
              {isLikelyDuplicate && <b> · likely duplicate</b>}
            </Text>
          </div>
        ))}
      </Stack>
    </>
  );
}
