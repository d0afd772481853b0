import { NativeSelect, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import {
  describeSource,
  type MeaningView,
  NO_COMPONENTS,
  READINGS,
  type Reading,
  type TermView,
  termKey,
} from '../../shared/meaning';
import { counted } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import type { SectionProps } from './section';

const KIND_NAMES = { resolution: 'Resolution', status: 'Status', label: 'Label of closed bugs', type: 'Issue type' };
const READING_NAMES: Record<Reading, string> = {
  open: 'Open',
  closed: 'Closed; the resolution says how',
  fixed: 'Fixed',
  duplicate: 'Duplicate',
  declined: 'Closed without a fix',
  unknown: 'Unknown; teaches nothing',
  nothing: 'Says nothing of the outcome',
  work: 'Needs triage',
  plan: 'A plan; stays out of triage',
};

function ReadingChoice({ term: { kind, name, reading, isCorrected } }: { term: TermView }): ReactNode {
  const asGuessed = { value: '', label: isCorrected ? 'Back to the guess' : 'Open if it has no resolution' };
  return (
    <NativeSelect
      size="xs"
      w={250}
      aria-label={`Meaning of the ${kind} ${name}`}
      data={[
        ...READINGS[kind].map((value) => ({ value, label: READING_NAMES[value] })),
        ...(isCorrected || !reading ? [asGuessed] : []),
      ]}
      value={reading ?? ''}
      error={reading === 'unknown'}
      onChange={(event) =>
        act('setTerm', { kind, name, reading: (event.currentTarget.value || null) as Reading | null })
      }
    />
  );
}

function ComponentChoice({ source, choices }: NonNullable<MeaningView['components']>): ReactNode {
  const bugsOf = new Map(choices.map((choice) => [choice.source, choice.bugs]));
  return (
    <NativeSelect
      label="Components come from"
      description="Moving a bug changes that label, or its title."
      size="xs"
      w={340}
      mb="sm"
      data={[...new Set([...bugsOf.keys(), source, NO_COMPONENTS])].map((value) => ({
        value,
        label: describeSource(value) + (bugsOf.has(value) ? ` (${counted(bugsOf.get(value) ?? 0, 'recent bug')})` : ''),
      }))}
      value={source}
      onChange={(event) => act('setComponentSource', { source: event.currentTarget.value })}
    />
  );
}

/** How the tracker's resolutions, statuses, labels and types are read. */
export function Terms({ matches }: SectionProps): ReactNode {
  const { data: meaning } = useCore('meaning', {});
  return (
    <>
      <Text size="sm" c="dimmed" mb="xs">
        Only fixed bugs teach who fixes what. Whofix goes by the tracker's own categories where it has any, and
        otherwise by name, so correct any wrong guess.
      </Text>
      {meaning?.components && <ComponentChoice {...meaning.components} />}
      <DataTable
        rows={meaning?.terms.filter(({ kind, name }) => matches(name, KIND_NAMES[kind]))}
        keyOf={({ kind, name }) => `${termKey(kind, '')}${name}`}
        empty={<Notice title="No word">Clear the search, or import an export that has statuses.</Notice>}
        columns={[
          { heading: 'Word', cell: ({ name }) => name },
          { heading: 'Kind', cell: ({ kind }) => KIND_NAMES[kind] },
          { heading: 'Bugs', cell: ({ bugs }) => bugs.toLocaleString('en') },
          { heading: 'Read as', cell: (term) => <ReadingChoice term={term} /> },
          { heading: 'By', cell: ({ isCorrected }) => (isCorrected ? 'A lead' : 'Guess') },
        ]}
      />
    </>
  );
}
