import { Anchor, Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { importHeadline } from '../../shared/imports';
import type { Job } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { runCommand } from '../commands/registry';
import { Banner } from './Banner';

function PlaceholderGuesses({ onReview }: { onReview(): void }): ReactNode {
  const guessed = useCore('accounts', {}).data?.filter(({ kind }) => kind !== 'person');
  if (!guessed) return null;
  const examples = guessed.slice(0, 3).map(({ login }) => login);
  const others = guessed.length > examples.length ? ` and ${counted(guessed.length - examples.length, 'other')}` : '';
  return (
    <span>
      {guessed.length > 0
        ? `Taken for placeholders or bots, and never suggested: ${examples.join(', ')}${others}. `
        : 'Every account was taken for a person. '}
      <Anchor component="button" inherit underline="always" onClick={onReview}>
        Check the guesses
      </Anchor>
    </span>
  );
}

/** What finished jobs have to say: an import's summary, or why something failed. */
export function JobReports({ jobs, onReview }: { jobs: Job[]; onReview?(): void }): ReactNode {
  return jobs.map((job) => {
    const dismiss = (): unknown => act('dismissJob', { id: job.id });
    if (job.outcome?.state === 'failed') {
      return (
        <Banner key={job.id} title={`${job.title} failed`} isFailure onClose={dismiss}>
          {job.outcome.error}
        </Banner>
      );
    }
    const result = job.kind === 'import' && job.outcome?.state === 'done' ? job.outcome.result : null;
    if (!result && job.notices.length === 0) return null;
    return (
      <Banner key={job.id} title={result ? importHeadline(result) : job.title} onClose={dismiss}>
        {onReview && result && result.added === result.total && <PlaceholderGuesses onReview={onReview} />}
        {onReview && result && (result.added < result.total || result.warnings.length > 0) && (
          <>
            <Anchor component="button" inherit underline="always" onClick={() => runCommand('exportGuide')}>
              How to make the next export
            </Anchor>
            {result.added + result.updated > 0 && (
              <Anchor component="button" inherit underline="always" onClick={() => runCommand('takeBackImport')}>
                Take it back…
              </Anchor>
            )}
          </>
        )}
        {[...job.notices, ...(result?.warnings ?? [])].map((warning) => (
          <Box key={warning} w="100%">
            {warning}
          </Box>
        ))}
      </Banner>
    );
  });
}
