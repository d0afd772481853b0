import { type ReactNode, useRef } from 'react';
import type { BugDetail } from '../../shared/views';
import { useCommands } from '../commands/registry';
import { DecisionBar } from './deciding/DecisionBar';
import { DecisionNotes } from './report/DecisionNotes';
import { HeatLegend } from './report/HeatText';
import { OtherReport, ScrollingReport } from './report/ReportView';
import type { Triage } from './state';
import type { Explained } from './suggestions/explained';
import classes from './triage.module.css';

interface ReportPaneProps {
  bug: BugDetail;
  /** Null while it is still that of the bug before. */
  explained: Explained | null;
  triage: Triage;
}

export function ReportPane({ bug, explained, triage }: ReportPaneProps): ReactNode {
  const { chosen, heat = null, originalHeat = null } = explained ?? {};
  const reports = useRef<HTMLDivElement>(null);
  function scroll(pages: number): void {
    // Side by side, each report scrolls. One above the other, what holds them does.
    const holder = reports.current;
    if (holder) for (const part of [holder, ...holder.children]) part.scrollBy(0, pages * holder.clientHeight);
  }
  useCommands({ readOn: () => scroll(0.85), readBack: () => scroll(-0.85) });
  return (
    <>
      <DecisionNotes bug={bug} triage={triage} />
      <div ref={reports} className={classes.sideBySide}>
        <ScrollingReport key={bug.id} bug={bug} heat={heat} />
        {chosen?.section === 'duplicate' && (
          <OtherReport key={`original ${chosen.subject}`} id={chosen.subject} heat={originalHeat} />
        )}
      </div>
      {chosen && heat && !heat.brief && heat.scale > 0 && <HeatLegend name={chosen.title} scale={heat.scale} />}
      <DecisionBar selected={triage.selected.length} />
    </>
  );
}
