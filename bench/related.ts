// Duplicates and component moves, each bug judged by the bugs filed before it.
import { findRelated } from '../src/ml/related';
import { corpusOf } from '../src/ml/text/corpus';
import { mean } from '../src/shared/collections';
import { componentKey } from '../src/shared/history';
import { openProject, points, table } from './support';

const share = <Item>(items: Item[], holds: (item: Item) => unknown): string =>
  points(mean(items.map((item) => Number(Boolean(holds(item))))));

async function judged(tracker: string) {
  const project = openProject(tracker);
  const history = project.history();
  const { bugs, wholeFrom, positions } = await corpusOf(history);
  const groupOf = (id: string): string => project.bug(id).duplicateOf ?? id;
  const cases = await Promise.all(
    bugs
      .filter(({ filedAt }) => filedAt >= wholeFrom)
      .slice(1000)
      .map(async (bug) => {
        const { similar, component } = await findRelated(history, bug, 5, bug.filedAt);
        const original = bugs[positions.get(groupOf(bug.id)) ?? -1];
        return {
          hasOriginal: original?.filedAt < bug.filedAt,
          place: similar.findIndex(({ id }) => groupOf(id) === groupOf(bug.id)),
          isFlagged: similar[0]?.isLikelyDuplicate,
          suggested: component && componentKey(component),
          moved: bug.movedTo && componentKey(bug.movedTo),
        };
      }),
  );
  project.close();
  return cases;
}

const duplicateRow = table(
  'Tracker',
  'Bugs',
  'Duplicates',
  'Original first',
  'In the first five',
  'Bugs flagged',
  'Flags right',
  'Duplicates flagged',
);
for (const tracker of ['qooxdoo.xml.gz', 'cyrus-xml.tar.gz']) {
  const bugs = await judged(tracker);
  const [duplicates, flagged] = [
    bugs.filter(({ hasOriginal }) => hasOriginal),
    bugs.filter(({ isFlagged }) => isFlagged),
  ];
  const isFirst = ({ place }: { place: number }): boolean => place === 0;
  duplicateRow(
    tracker,
    bugs.length,
    duplicates.length,
    share(duplicates, isFirst),
    share(duplicates, ({ place }) => place >= 0),
    flagged.length,
    share(flagged, isFirst),
    share(duplicates, (bug) => bug.isFlagged && isFirst(bug)),
  );
}

const moveRow = table(
  'Tracker',
  'Bugs',
  'Moved',
  'Suggestions',
  'Of those, moved',
  'Moved just there',
  'Moves foreseen',
);
for (const tracker of ['xamarin']) {
  const bugs = await judged(tracker);
  const [moved, advised] = [bugs.filter((bug) => bug.moved), bugs.filter(({ suggested }) => suggested)];
  const isRight = (bug: (typeof bugs)[number]): boolean => bug.suggested === bug.moved;
  moveRow(
    tracker,
    bugs.length,
    moved.length,
    advised.length,
    share(advised, (bug) => bug.moved),
    share(advised, isRight),
    share(moved, isRight),
  );
}
