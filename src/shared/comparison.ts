import { sum } from './collections';
import { DEPTHS, type Evaluation, type ModelEvaluation, type Protocol } from './evaluation';
import { counted } from './wording';

interface Column {
  heading: string;
  cell(model: ModelEvaluation): string;
}

export const points = (share: number): string => (100 * share).toFixed(1);
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

const top = (k: number): Column => ({ heading: `Top-${k}`, cell: ({ all }) => points(all.top[k - 1]) });
const atDepths = (heading: string, field: 'hit' | 'recall'): Column[] =>
  DEPTHS.map((k, n) => ({ heading: `${heading}@${k}`, cell: (model) => points(model[field][n]) }));
const chance = (heading: string, field: 'top1' | 'top5'): Column => ({
  heading,
  cell: ({ significance }) =>
    !significance ? '' : significance[field] < 0.001 ? '<0.001' : significance[field].toFixed(3),
});

const EXPECTED: Column = { heading: 'Expected Top-1', cell: ({ expected }) => points(expected.top[0]) };

const OWN_COLUMNS: Record<Protocol, Column[]> = {
  replay: [
    ...[1, 5].map(
      (k): Column => ({
        heading: `Handed-over Top-${k}`,
        cell: ({ handedOver }) => points(handedOver.top[k - 1]),
      }),
    ),
    ...[1, 2, 3, 4, 5].map(top),
    { heading: 'MRR', cell: ({ all }) => all.meanReciprocalRank.toFixed(3) },
    { heading: 'Calibration error', cell: ({ calibrationError }) => points(calibrationError) },
  ],
  folds: [
    ...[1, 2, 3, 4, 5].map(top),
    { heading: 'FLOPs', cell: ({ cost }) => compact.format(cost.flops) },
    { heading: 'Parameters', cell: ({ cost }) => compact.format(cost.parameters) },
  ],
  split: [...atDepths('Recall', 'recall'), ...atDepths('Hit', 'hit')],
};

export function comparisonColumns({ experiment, isRewound }: Evaluation): Column[] {
  return [
    { heading: 'Model', cell: ({ model }) => model },
    ...(experiment.protocol === 'replay' && !isRewound ? [EXPECTED] : []),
    ...OWN_COLUMNS[experiment.protocol],
    chance('p Top-1', 'top1'),
    chance('p Top-5', 'top5'),
    { heading: 'Training s', cell: ({ seconds }) => seconds.toFixed(1) },
  ];
}

export function comparisonCaption({
  experiment,
  fixes,
  density,
  isLeaking,
  isRewound,
  models: [first],
}: Evaluation): string {
  const tested = counted(sum(first.byRound.map(({ bugs }) => bugs)), 'bug');
  return [
    `${experiment.protocol}: ${tested} ranked, of ${counted(fixes, 'fixed bug')} (density ${density.toPrecision(2)}).`,
    `Accuracy is in percent; p is McNemar's exact test against ${first.model}.`,
    !isRewound &&
      'The export has no history, so bugs were ranked in their final components, which flatters every model.',
    !isRewound && experiment.protocol === 'replay' && '"Expected" is handed-over Top-1 with some misfiled.',
    isLeaking && 'LEAKING: the reports include later comments, which can name the fixer.',
  ]
    .filter(Boolean)
    .join(' ');
}

export const TABLE_FORMATS = ['text', 'markdown', 'csv'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** The cells hold only model names and numbers, so no format needs quoting. */
export function comparisonTable(evaluation: Evaluation, format: TableFormat): string {
  const columns = comparisonColumns(evaluation);
  const headings = columns.map(({ heading }) => heading);
  const rows = evaluation.models.map((model) => columns.map(({ cell }) => cell(model)));
  if (format === 'csv') {
    const marked = rows.map((row) => [...row, evaluation.isLeaking]);
    return [[...headings, 'Leaking'], ...marked].map((row) => row.join(',')).join('\n');
  }
  const widths = headings.map((heading, n) => Math.max(heading.length, ...rows.map((row) => row[n].length)));
  const rule = headings.map((_, n) => (n > 0 ? '--:' : '---'));
  const lines =
    format === 'markdown'
      ? [headings, rule, ...rows].map((row) => `| ${row.join(' | ')} |`)
      : [headings, ...rows].map((row) =>
          row.map((cell, n) => (n > 0 ? cell.padStart(widths[n]) : cell.padEnd(widths[n]))).join('  '),
        );
  return [comparisonCaption(evaluation), '', ...lines].join('\n');
}
