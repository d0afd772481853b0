import { Anchor, Text } from '@mantine/core';
import { IconExternalLink, IconFileDiff, IconLock, IconPaperclip } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { labelsOf } from '../../../shared/records';
import type { BugDetail } from '../../../shared/views';
import { placeName } from '../../../shared/wording';
import { useCore } from '../../client/core';
import { formatDate } from '../../format';
import { Notice } from '../../shell/Notice';
import layout from '../triage.module.css';
import { type Heatmap, marksOf, type Texts } from './heat-marks';
import { Prose, Summary } from './Prose';
import classes from './report.module.css';
import { Thread } from './Thread';

export const textsOf = ({ summary, description }: BugDetail): Texts => ({
  summary: summary ?? '',
  description: description ?? '',
});

function namesIn(bug: BugDetail): (login: string | null) => string {
  const names = new Map(bug.names);
  return (login) => names.get(login ?? '') || login || 'someone';
}

function Fields({ bug }: { bug: BugDetail }): ReactNode {
  const values = [
    [bug.status, bug.resolution].filter(Boolean).join(' '),
    bug.type,
    bug.severity,
    bug.priority,
    bug.milestone,
    ...labelsOf(bug),
  ];
  // Trackers write dashes for a field that is not set.
  const shown = [...new Set(values)].filter((value) => value && !/^-+$/.test(value));
  return (
    <>
      {bug.isRestricted && (
        <span className={classes.chip}>
          <IconLock size={12} /> Restricted
        </span>
      )}
      {shown.map((value) => (
        <span key={value} className={classes.chip}>
          {value}
        </span>
      ))}
    </>
  );
}

export function ReportView({ bug, heat }: { bug: BugDetail; heat: Heatmap | null }): ReactNode {
  const nameOf = namesIn(bug);
  const texts = textsOf(bug);
  const marks = Object.groupBy(heat ? marksOf(heat, texts) : [], ({ field }) => field);
  return (
    <article className={classes.report} aria-label={`Bug ${bug.id}`}>
      <div className={classes.facts}>
        {bug.url ? (
          <Anchor href={bug.url} target="_blank" rel="noreferrer" inherit fw={600}>
            {bug.id} <IconExternalLink size={11} aria-label="Open in the tracker" />
          </Anchor>
        ) : (
          <b>{bug.id}</b>
        )}
        {placeName(bug)}
      </div>
      <h2>
        <Summary text={texts.summary || '(no summary)'} marks={marks.summary} />
      </h2>
      <div className={classes.facts} style={{ marginBottom: 18 }}>
        <Text inherit mr={4}>
          Filed by {nameOf(bug.reporter)} {bug.createdAt !== null && `on ${formatDate(bug.createdAt)}`}
          {bug.assignee && ` · held by ${nameOf(bug.assignee)}`}
        </Text>
        <Fields bug={bug} />
      </div>
      {texts.description ? (
        <Prose text={texts.description} home={bug} heat={heat} marks={marks.description} />
      ) : (
        <Text size="sm" c="dimmed">
          The export has no description for this bug.
        </Text>
      )}
      {bug.attachments && bug.attachments.length > 0 && (
        <ul className={classes.attachments} aria-label="Attachments">
          {[...bug.attachments.entries()].map(([position, { name, isPatch, author, at }]) => (
            <li
              key={position}
              className={classes.chip}
              title={[author && nameOf(author), formatDate(at)].filter(Boolean).join(', ')}
            >
              {isPatch ? <IconFileDiff size={13} aria-label="Patch" /> : <IconPaperclip size={13} />}
              {name}
            </li>
          ))}
        </ul>
      )}
      <Thread bug={bug} nameOf={nameOf} />
    </article>
  );
}

export function ScrollingReport({ bug, heat }: { bug: BugDetail; heat: Heatmap | null }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div className={layout.scroller} tabIndex={0}>
      <ReportView bug={bug} heat={heat} />
    </div>
  );
}

/** A bug other than the one that is being decided. */
export function OtherReport({ id, heat }: { id: string; heat: Heatmap | null }): ReactNode {
  const { data: bug, error } = useCore('bug', { id });
  if (bug) return <ScrollingReport bug={bug} heat={heat} />;
  return (
    <div className={layout.scroller}>{error && <Notice title="This bug cannot be shown">{error.message}</Notice>}</div>
  );
}
