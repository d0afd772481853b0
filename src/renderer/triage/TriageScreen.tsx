import { Group, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import { MODEL_INFO, type ModelName, titleOf } from '../../shared/models';
import type { ProjectStatus } from '../../shared/views';
import { attempt, call, coreQuery, queryClient, useCore } from '../client/core';
import { CommandButton } from '../commands/CommandButton';
import { useCommands } from '../commands/registry';
import { Contained } from '../shell/Contained';
import { Notice } from '../shell/Notice';
import { DraftDialog } from './DraftDialog';
import { DecisionCommands } from './deciding/DecisionCommands';
import { EmptyQueue } from './queue/EmptyQueue';
import { hasNextStep } from './queue/filters';
import { QueuePane } from './queue/QueuePane';
import { ReportPane } from './ReportPane';
import { Peeking } from './report/PeekDialog';
import { textsOf } from './report/ReportView';
import { suggestionInput, type Triage } from './state';
import { useExplained } from './suggestions/explained';
import { peopleInput, Suggestions } from './suggestions/Suggestions';
import classes from './triage.module.css';

/** Fetches all that a bug's screen needs, so that it shows at once. */
async function prefetch(id: string, model: ModelName | undefined): Promise<void> {
  void queryClient.prefetchQuery(coreQuery('bug', { id }));
  const [suggestion] = await queryClient.fetchQuery(coreQuery('suggest', suggestionInput(id, model)));
  void queryClient.prefetchQuery(coreQuery('people', peopleInput(suggestion)));
  if (suggestion.next.kind !== 'duplicate') return;
  const original = suggestion.next.id;
  void queryClient.prefetchQuery(coreQuery('bug', { id: original }));
  void queryClient.prefetchQuery(coreQuery('heat', { id, answer: { kind: 'duplicate', id: original } }));
}

export function TriageScreen({ project, triage }: { project: ProjectStatus; triage: Triage }): ReactNode {
  const { currentId, model, list, selected } = triage;
  const id = currentId ?? '';
  const enabled = currentId !== undefined;
  const bug = useCore('bug', { id }, { enabled, placeholderData: keepPreviousData });
  const suggestions = useCore('suggest', suggestionInput(id, model), { enabled });
  const suggestion = suggestions.data?.[0];
  const [showsNumbers, setShowsNumbers] = useState(false);
  const explained = useExplained(suggestion, { showsNumbers, startsAtPerson: model !== undefined });
  const [isPasting, setIsPasting] = useState(false);

  const nextId = list.data?.ids[list.data.ids.indexOf(id) + 1];
  useEffect(() => {
    // A failure is reported when that bug is shown.
    if (nextId && suggestion) prefetch(nextId, model).catch(() => {});
  }, [nextId, model, suggestion]);
  // So that a picker opens with its list. It is long, so it comes after the first suggestion, and is not kept current.
  useEffect(() => {
    if (suggestion)
      void queryClient
        .ensureQueryData({ ...coreQuery('choices', {}), gcTime: Number.POSITIVE_INFINITY })
        .catch(() => {});
  }, [suggestion]);

  async function switchModel(): Promise<void> {
    const other = project.defaultModel === 'atten-crnn' ? 'fusion' : 'atten-crnn';
    // The status on show lags a moment behind a training that has just ended.
    const readyModels = model ? [] : (await call('status', {})).project?.readyModels;
    if (model || readyModels?.includes(other)) triage.setModel(model ? undefined : other);
    else
      notifications.show({ message: `${titleOf(other)} is not trained yet. The Models menu trains it, in minutes.` });
  }

  useCommands({
    next: () => triage.move(1),
    previous: () => triage.move(-1),
    select: () => triage.toggle(),
    selectAll: triage.toggleAll,
    nextAnswer: () => explained.move(1),
    previousAnswer: () => explained.move(-1),
    switchModel: () => attempt(switchModel),
    numbers: () => setShowsNumbers(!showsNumbers),
    paste: () => setIsPasting(true),
  });

  const shown = bug.data?.id === id ? bug.data : undefined;
  return (
    <Peeking>
      <div className={classes.columns}>
        <QueuePane project={project} triage={triage} step={suggestion?.next} isRanking={suggestions.isLoading} />
        <section className={classes.pane} style={{ gridArea: 'report' }} aria-label="Report">
          <Contained name="This report" resetKey={id}>
            {!enabled && list.data && <EmptyQueue project={project} triage={triage} />}
            {enabled && bug.error && <Notice title="This bug cannot be shown">{bug.error.message}</Notice>}
            {enabled && bug.data && <ReportPane bug={bug.data} explained={shown ? explained : null} triage={triage} />}
          </Contained>
        </section>
        <section className={classes.pane} style={{ gridArea: 'suggestions' }} aria-label="Suggestions">
          {model && (
            <Group className={classes.paneHead} justify="space-between" gap={4} py={4} bg="var(--panel)">
              <Text size="xs" fw={600}>
                As {titleOf(model)} sees it
              </Text>
              <CommandButton command="switchModel" variant="subtle" size="compact-xs">
                Back
              </CommandButton>
            </Group>
          )}
          <div key={id} className={classes.scroller}>
            <Contained name="The suggestions">
              {enabled && (
                <Suggestions
                  suggestion={suggestion}
                  error={suggestions.error}
                  explained={explained}
                  numbersFor={showsNumbers && shown ? textsOf(shown) : undefined}
                  showsKeys={selected.length === 0}
                  hasNextStep={!shown || hasNextStep(shown.placement.place, triage.query.view)}
                  onDecide={(decisions) => triage.decide(() => decisions.map((decision) => ({ id, decision })))}
                />
              )}
            </Contained>
          </div>
          {suggestion && (
            <Group className={classes.paneFoot} justify="space-between" gap={0}>
              <CommandButton command="numbers" isQuiet>
                {showsNumbers ? 'Hide the numbers' : 'Show the numbers'}
              </CommandButton>
              <CommandButton command="nextAnswer" isQuiet visibleFrom="md">
                Explain next
              </CommandButton>
              {showsNumbers && !MODEL_INFO[suggestion.model].hasHeatmap && (
                <Text size="xs" c="dimmed" px={8}>
                  {titleOf(suggestion.model)} cannot say which words count for a person.
                </Text>
              )}
            </Group>
          )}
        </section>
      </div>
      <DecisionCommands project={project} triage={triage} />
      {isPasting && <DraftDialog model={model} onClose={() => setIsPasting(false)} />}
    </Peeking>
  );
}
