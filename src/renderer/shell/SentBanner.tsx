import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { describeDecision } from '../../shared/decisions';
import { CommandButton } from '../commands/CommandButton';
import { useCommands } from '../commands/registry';
import type { Triage } from '../triage/state';
import { Banner } from './Banner';

/** Says that what was taken back here is still in the tracker, and offers to change it there too. */
export function SentBanner({ triage }: { triage: Triage }): ReactNode {
  const { alreadySent, reverseSent, dismissSent } = triage;
  const reversals = alreadySent.flatMap(({ reverse }) => reverse ?? []);
  useCommands(reversals.length > 0 ? { reverse: reverseSent } : {});
  if (alreadySent.length === 0) return null;
  return (
    <Banner title="Already sent" isFailure onClose={dismissSent}>
      {reversals.length > 0 && (
        <CommandButton command="reverse" size="compact-xs">
          Reverse it: {reversals.length > 1 ? `${reversals.length} changes` : describeDecision(reversals[0])}
        </CommandButton>
      )}
      {[...new Set(alreadySent.map(({ notice }) => notice))].map((notice) => (
        <Box key={notice} w="100%">
          {notice}
        </Box>
      ))}
    </Banner>
  );
}
