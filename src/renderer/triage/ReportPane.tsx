import type { ReactNode } from 'react';
import type { BugDetail } from '../../shared/views';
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
  return (
    <>
      <DecisionNotes bug={bug} triage={triage} />
      <div className={classes.sideBySide}>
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
