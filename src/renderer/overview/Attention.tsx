import { Anchor, Text, UnstyledButton } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { ATTENTION, type AttentionKind, type Figure, type Overview, type TeamRisks } from '../../shared/overview';
import { counted, percent, placeName } from '../../shared/wording';
import classes from './overview.module.css';

const FIRST_SHOWN = 2;

interface Concern {
  figure: Figure;
  title: string;
  detail?: string | false;
  isUrgent?: boolean;
}

interface ConcernsProps {
  heading: string;
  concerns: Concern[];
  isWhole?: boolean;
  onOpen(figure: Figure): void;
}

function Concerns({ heading, concerns, isWhole = false, onOpen }: ConcernsProps): ReactNode {
  const [showsAll, setShowsAll] = useState(isWhole);
  const shown = showsAll ? concerns : concerns.slice(0, FIRST_SHOWN);
  if (concerns.length === 0) return null;
  return (
    <>
      <h3 className={classes.heading}>{heading}</h3>
      {shown.map(({ figure, title, detail, isUrgent }) => (
        <UnstyledButton
          key={figure.key}
          className={classes.concern}
          data-urgent={isUrgent || undefined}
          disabled={figure.count === 0}
          onClick={() => onOpen(figure)}
        >
          <span>
            {title} <small>{detail}</small>
          </span>
          <b>{figure.count.toLocaleString('en')}</b>
        </UnstyledButton>
      ))}
      {shown.length < concerns.length && (
        <Anchor component="button" size="xs" onClick={() => setShowsAll(true)}>
          Show {concerns.length - shown.length} more
        </Anchor>
      )}
    </>
  );
}

interface AttentionProps {
  overview: Overview;
  risks: TeamRisks | undefined;
  onOpen(figure: Figure): void;
}

export function Attention({ overview: { attention, surges, triageDays }, risks, onOpen }: AttentionProps): ReactNode {
  const lists: Omit<ConcernsProps, 'onOpen'>[] = [
    {
      heading: 'Surges this week',
      isWhole: true,
      concerns: surges.map((figure) => ({
        figure,
        title: figure.name,
        detail: `usually ${figure.usual < 1 ? 'under 1' : Math.round(figure.usual)} a week`,
        isUrgent: true,
      })),
    },
    {
      heading: 'Needs attention',
      isWhole: true,
      concerns: (Object.keys(ATTENTION) as AttentionKind[])
        .filter((kind) => attention[kind].count > 0)
        .map((kind) => ({
          figure: attention[kind],
          title: ATTENTION[kind],
          detail: kind === 'overdue' && counted(triageDays, 'day'),
          isUrgent: kind === 'severe',
        })),
    },
    {
      heading: 'Over capacity, and their open bugs',
      concerns:
        risks?.overCapacity.map((figure) => ({
          figure,
          title: figure.name,
          detail: `${figure.load} in hand, room for ${figure.capacity}`,
        })) ?? [],
    },
    {
      heading: 'Resting on one person, and their open bugs',
      concerns:
        risks?.soleOwners.map((figure) => ({
          figure,
          title: placeName(figure) || 'Everything',
          detail: `${figure.name}, ${percent(figure.share)} of fixes`,
        })) ?? [],
    },
  ];
  return (
    <section className={classes.card} aria-label="Needs attention">
      {lists.map((list) => (
        <Concerns key={list.heading} {...list} onOpen={onOpen} />
      ))}
      {lists.every(({ concerns }) => concerns.length === 0) && (
        <>
          <h3 className={classes.heading}>Nothing needs attention</h3>
          <Text size="sm" c="dimmed">
            Severe bugs with no owner, bugs that wait too long, unanswered questions, absent holders and surges show
            here.
          </Text>
        </>
      )}
    </section>
  );
}
