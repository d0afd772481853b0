import { useMemo, useState } from 'react';
import type { Suggestion } from '../../../shared/suggestions';
import { useCore } from '../../client/core';
import { type Heatmap, heatScale } from '../report/heat-marks';
import { type Answer, answersOf, isProposed } from './answers';

export interface Explained {
  answers: Answer[];
  /** The answer that the heatmap follows. */
  chosen: Answer | undefined;
  heat: Heatmap | null;
  /** For a duplicate: the words of its original that this report shares. */
  originalHeat: Heatmap | null;
  choose(answer: Answer): void;
  move(step: number): void;
}

interface ExplainOptions {
  showsNumbers: boolean;
  /** For a model that is on show for the sake of its heatmap, which is of people. */
  startsAtPerson?: boolean;
}

/** Whose reasons are on show. Each new bug starts at what its next step is about. */
export function useExplained(
  suggestion: Suggestion | undefined,
  { showsNumbers, startsAtPerson }: ExplainOptions,
): Explained {
  const [picked, setPicked] = useState<string>();
  const answers = useMemo(() => (suggestion ? answersOf(suggestion) : []), [suggestion]);
  const id = suggestion?.id ?? '';
  const keyOf = ({ section, subject }: Answer): string => `${id} ${section} ${subject}`;
  const proposed = answers.find((answer) => suggestion && isProposed(answer, suggestion));
  const first = proposed && (!startsAtPerson || proposed.section === 'person') ? proposed : answers.at(0);
  const chosen = answers.find((answer) => keyOf(answer) === picked) ?? first;

  const answer = chosen?.heatOf;
  const { data: asked } = useCore(
    'heat',
    { id, answer: answer ?? { kind: 'label', name: '' } },
    { enabled: Boolean(id && answer) },
  );
  const ofPeople = answers.flatMap(({ explanation }) => explanation ?? []);
  // With no words to mark, a person's heat still says what is template text and where reading stopped.
  const shown = chosen?.explanation ?? asked ?? (ofPeople[0] && { ...ofPeople[0], tokens: [] });
  const heatmap = (explanation: Heatmap['explanation'], compared = [explanation]): Heatmap => ({
    explanation,
    scale: heatScale(compared),
    brief: showsNumbers ? undefined : chosen?.section === 'duplicate' ? 'shared' : 'few',
  });
  return {
    answers,
    chosen,
    heat: shown ? heatmap(shown, chosen?.explanation && ofPeople) : null,
    originalHeat: asked?.original ? heatmap(asked.original) : null,
    choose: (each) => setPicked(keyOf(each)),
    move: (step) =>
      chosen && setPicked(keyOf(answers[(answers.indexOf(chosen) + step + answers.length) % answers.length])),
  };
}
