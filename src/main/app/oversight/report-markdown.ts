import { escapeMarkdown, markdownLink } from '../markdown';
import { type Report, type Section, sectionsOf, titleOf } from './report-data';

function tableOf([headings, ...rows]: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [line(headings), line(headings.map(() => '---')), ...rows.map((row) => line(row.map(escapeMarkdown)))].join(
    '\n',
  );
}

function blocksOf({ heading, text, bugs = [], footnote, table }: Section): (string | undefined)[] {
  const lines = bugs.map(
    ({ id, summary, holder, link }) =>
      `- Bug ${markdownLink(id, link)}: ${escapeMarkdown(holder ? `${summary} (${holder})` : summary)}`,
  );
  return [`## ${escapeMarkdown(heading)}`, text, lines.join('\n'), footnote, table && tableOf(table)];
}

export function reportMarkdown(report: Report): string {
  return `${[`# ${escapeMarkdown(titleOf(report))}`, ...sectionsOf(report).flatMap(blocksOf)].filter(Boolean).join('\n\n')}\n`;
}
