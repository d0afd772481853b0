import { keepPreviousData } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import type { ProjectStatus } from '../../shared/views';
import { coreQuery, queryClient, useCore } from '../client/core';
import { useCommands } from '../commands/registry';
import { Contained } from '../shell/Contained';
import { Notice } from '../shell/Notice';
import { DraftDialog } from './DraftDialog';
import { DecisionBar } from './deciding/DecisionBar';
import { DecisionCommands } from './deciding/DecisionCommands';
import { EmptyQueue } from './queue/EmptyQueue';
import { QueuePane } from './queue/QueuePane';
import { Ranking, useExplained } from './ranking/Ranking';
import { RelatedBugs } from './ranking/RelatedBugs';
import { OpenBug } from './report/BugLink';
import { DecisionNotes } from './report/DecisionNotes';
import { HeatLegend } from './report/HeatText';
import { PeekDialog } from './report/PeekDialog';
import { ReportView } from './report/ReportView';
import { suggestionInput, type Triage } from './state';
import classes from './triage.module.css';

interface TriageProps {
  project: ProjectStatus;
  triage: Triage;
}

export function TriageScreen({ project, triage }: TriageProps): ReactNode {
  const { currentId, model, list } = triage;
  const id = currentId ?? '';
  const enabled = currentId !== undefined;
  const bug = useCore('bug', { id }, { enabled, placeholderData: keepPreviousData });
  const suggestions = useCore('suggest', suggestionInput(id, model), { enabled });
  const suggestion = suggestions.data?.[0];
  const explained = useExplained(suggestion);
  const [peekedId, setPeekedId] = useState<string | null>(null);
  const [isPasting, setIsPasting] = useState(false);

  const [showsNumbers, setShowsNumbers] = useState(false);
  const nextId = list.data?.ids[list.data.ids.indexOf(id) + 1];
  useEffect(() => {
    if (!nextId || !suggestion) return;
    void queryClient.prefetchQuery(coreQuery('bug', { id: nextId }));
    void queryClient.prefetchQuery(coreQuery('suggest', suggestionInput(nextId, model)));
  }, [nextId, model, suggestion]);

  useCommands({
    next: () => triage.move(1),
    previous: () => triage.move(-1),
    select: () => triage.toggle(),
    selectAll: triage.toggleAll,
    nextCandidate: explained.next,
    switchModel: () => triage.setModel(model ? undefined : 'atten-crnn'),
    numbers: () => setShowsNumbers(!showsNumbers),
    paste: () => setIsPasting(true),
  });

  const heat = bug.data?.id === suggestion?.id && explained.heat ? { ...explained.heat, isBrief: !showsNumbers } : null;
  return (
    <div className={classes.columns}>
      <QueuePane project={project} triage={triage} />
      <section className={classes.pane} aria-label="Report">
        {!enabled && list.data && <EmptyQueue project={project} triage={triage} />}
        {enabled && bug.error && <Notice title="This bug cannot be shown">{bug.error.message}</Notice>}
        {enabled && bug.data && (
          <>
            <DecisionNotes bug={bug.data} />
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
            <div key={bug.data.id} className={classes.scroller} tabIndex={0}>
              <Contained name="This report">
                <OpenBug value={setPeekedId}>
                  <ReportView bug={bug.data} heat={heat} />
                </OpenBug>
              </Contained>
            </div>
            {heat && showsNumbers && <HeatLegend name={explained.candidate?.name ?? ''} scale={heat.scale} />}
            <DecisionBar selected={triage.selected.length} />
          </>
        )}
      </section>
      <section className={classes.pane} aria-label="Suggestions">
        <div className={classes.scroller}>
          {enabled && (
            <Ranking
              suggestion={suggestion}
              error={suggestions.error}
              explained={explained}
              texts={bug.data?.id === id ? bug.data : undefined}
              onOpenBug={setPeekedId}
              canAssign
            />
          )}
          {enabled && suggestion && <RelatedBugs id={id} onOpenBug={setPeekedId} />}
        </div>
      </section>
      <DecisionCommands project={project} triage={triage} />
      {peekedId && <PeekDialog id={peekedId} onClose={() => setPeekedId(null)} />}
      {isPasting && <DraftDialog model={model} onClose={() => setIsPasting(false)} />}
    </div>
  );
}
