import { Alert, Anchor, List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { importHeadline } from '../../shared/imports';
import type { Job } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { runCommand } from '../commands/registry';

function PlaceholderGuesses({ onReview }: { onReview(): void }): ReactNode {
  const guessed = useCore('accounts', {}).data?.filter(({ kind }) => kind !== 'person');
  if (!guessed) return null;
  const examples = guessed.slice(0, 3).map(({ login }) => login);
  const others = guessed.length > examples.length ? ` and ${counted(guessed.length - examples.length, 'other')}` : '';
  return (
    <Text size="sm">
      {guessed.length > 0
        ? `Taken for placeholders or bots, and never suggested: ${examples.join(', ')}${others}. `
        : 'Every account was taken for a person. '}
      <Anchor component="button" size="sm" underline="always" onClick={onReview}>
        Check the guesses
      </Anchor>
    </Text>
  );
}

/** What finished jobs have to say: an import's summary, or why something failed. */
export function JobReports({ jobs, onReview }: { jobs: Job[]; onReview?(): void }): ReactNode {
  return jobs.map((job) => {
    const banner = {
      py: 8,
      radius: 0,
      flex: 'none',
      withCloseButton: true,
      closeButtonLabel: 'Dismiss',
      onClose: () => act('dismissJob', { id: job.id }),
    };
    if (job.outcome?.state === 'failed') {
      return (
        <Alert key={job.id} color="red" title={`${job.title} failed`} {...banner}>
          {job.outcome.error}
        </Alert>
      );
    }
    if (job.notices.length > 0) {
      return (
        <Alert key={job.id} role="status" title={job.title} {...banner}>
          {job.notices.join(' ')}
        </Alert>
      );
    }
    if (job.kind !== 'import' || job.outcome?.state !== 'done') return null;
    const { result } = job.outcome;
    return (
      <Alert key={job.id} role="status" title={importHeadline(result)} {...banner}>
        <List size="sm" listStyleType="none" p={0} mah={120} style={{ overflowY: 'auto' }}>
          {result.warnings.map((warning) => (
            <List.Item key={warning}>{warning}</List.Item>
          ))}
        </List>
        {onReview && result.added === result.total && <PlaceholderGuesses onReview={onReview} />}
        {onReview && (result.added < result.total || result.warnings.length > 0) && (
          <Anchor component="button" size="sm" ta="left" underline="always" onClick={() => runCommand('exportGuide')}>
            How to make the next export
          </Anchor>
        )}
      </Alert>
    );
  });
}
