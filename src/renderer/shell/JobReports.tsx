import { Anchor, Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { type ImportSummary, importHeadline } from '../../shared/imports';
import type { Job } from '../../shared/views';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { runCommand } from '../commands/registry';
import { Banner } from './Banner';

function Link({ onClick, children }: { onClick(): void; children: ReactNode }): ReactNode {
  return (
    <Anchor component="button" inherit underline="always" onClick={onClick}>
      {children}
    </Anchor>
  );
}

function PlaceholderGuesses(): ReactNode {
  const { data: guessed } = useCore('nonPeople', {});
  if (!guessed) return null;
  if (guessed.length === 0) return <span>Every account was taken for a person.</span>;
  const examples = guessed.slice(0, 3);
  const others = guessed.length > examples.length ? ` and ${counted(guessed.length - examples.length, 'other')}` : '';
  return <span>{`Taken for placeholders or bots, and never suggested: ${examples.join(', ')}${others}.`}</span>;
}

type Review = (section: 'accounts' | 'terms') => void;

/** What the lead may want to do after an import. */
function ImportLinks({
  summary: { added, updated, total, warnings },
  onReview,
}: {
  summary: ImportSummary;
  onReview: Review;
}): ReactNode {
  const isFirst = added === total;
  return (
    <>
      {isFirst && <PlaceholderGuesses />}
      {(isFirst || warnings.length > 0) && (
        <span>
          Check the guesses: <Link onClick={() => onReview('accounts')}>accounts</Link>,{' '}
          <Link onClick={() => onReview('terms')}>tracker words</Link>
        </span>
      )}
      {(!isFirst || warnings.length > 0) && (
        <Link onClick={() => runCommand('exportGuide')}>How to make the next export</Link>
      )}
      {!isFirst && added + updated > 0 && <Link onClick={() => runCommand('takeBackImport')}>Take it back…</Link>}
    </>
  );
}

/** What finished jobs have to say: an import's summary, or why something failed. */
export function JobReports({ jobs, onReview }: { jobs: Job[]; onReview?: Review }): ReactNode {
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
        {onReview && result && <ImportLinks summary={result} onReview={onReview} />}
        {[...job.notices, ...(result?.warnings ?? [])].map((warning) => (
          <Box key={warning} w="100%">
            {warning}
          </Box>
        ))}
      </Banner>
    );
  });
}
