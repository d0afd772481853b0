import { Group, Modal, Select, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ModelName } from '../../shared/models';
import { call, useCore } from '../client/core';
import { personItems, placeFrom, placeItems, placeValue } from '../dialogs/choices';
import { Notice } from '../shell/Notice';
import { marksOf } from './report/heat-marks';
import { Peeking } from './report/PeekDialog';
import { Prose, Summary } from './report/Prose';
import { useExplained } from './suggestions/explained';
import { Suggestions } from './suggestions/Suggestions';
import classes from './triage.module.css';

const UNFILED = { id: '', url: null };
const BLANK = { summary: '', description: '', product: '', component: '', reporter: '' };

/** Ranks a report that is not filed yet, as it is typed. */
export function DraftDialog({ model, onClose }: { model: ModelName | undefined; onClose(): void }): ReactNode {
  const { data: choices } = useCore('choices', {});
  const [typed, setTyped] = useState(BLANK);
  const [isPeeking, setIsPeeking] = useState(false);
  const [draft] = useDebouncedValue(typed, 150);
  const hasText = (draft.summary + draft.description).trim() !== '';
  // The text is kept with its ranking, because the offsets fit no other.
  const { data, error } = useQuery({
    queryKey: ['core', 'draft', draft, model],
    queryFn: async () => ({
      draft,
      suggestion: await call('suggestForDraft', { draft, model, explain: true, reporterApart: true }),
    }),
    enabled: hasText,
    placeholderData: keepPreviousData,
  });
  const explained = useExplained(data?.suggestion, { showsNumbers: false, startsAtPerson: true });
  const { heat } = explained;
  const marks = Object.groupBy(heat && data ? marksOf(heat, data.draft) : [], ({ field }) => field);
  const change = (changes: Partial<typeof BLANK>): void => setTyped({ ...typed, ...changes });

  return (
    <Modal opened title="Paste a report" size={1040} closeOnEscape={!isPeeking} onClose={onClose}>
      <Group align="stretch" wrap="nowrap" h="min(70vh, 620px)">
        <Stack gap="xs" flex={1} miw={0}>
          <TextInput
            aria-label="Summary"
            placeholder="Summary"
            data-autofocus
            value={typed.summary}
            onChange={(event) => change({ summary: event.currentTarget.value })}
          />
          <Textarea
            aria-label="Description"
            placeholder="Description"
            rows={5}
            value={typed.description}
            onChange={(event) => change({ description: event.currentTarget.value })}
          />
          <Group grow gap="xs">
            <Select
              aria-label="Component"
              placeholder="Component, if known"
              searchable
              limit={50}
              data={placeItems(choices)}
              value={typed.component ? placeValue(typed) : null}
              onChange={(value) => change(value ? placeFrom(value) : { product: '', component: '' })}
            />
            <Select
              aria-label="Reporter"
              placeholder="Reporter, if known"
              searchable
              limit={50}
              data={personItems(choices)}
              value={typed.reporter || null}
              onChange={(reporter) => change({ reporter: reporter ?? '' })}
            />
          </Group>
          {hasText && data && heat && (
            <div className={classes.scroller}>
              <Text fw={600} mb="xs">
                <Summary text={data.draft.summary} marks={marks.summary} />
              </Text>
              <Prose text={data.draft.description} home={UNFILED} heat={heat} marks={marks.description} />
            </div>
          )}
        </Stack>
        <div className={classes.scroller} style={{ flex: '0 0 min(330px, 45%)' }}>
          {hasText ? (
            <Peeking onPeek={setIsPeeking}>
              <Suggestions suggestion={data?.suggestion} error={error} explained={explained} />
            </Peeking>
          ) : (
            <Notice title="Nothing to rank yet">Paste or type the report. It is not stored.</Notice>
          )}
        </div>
      </Group>
    </Modal>
  );
}
