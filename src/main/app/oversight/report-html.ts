import { html, raw } from 'hono/html';
import { dayOf, type Report, type Section, sectionsOf, titleOf } from './report-data';

type Markup = ReturnType<typeof html>;

const STYLE = `
  :root { color-scheme: light dark }
  body { max-width: 50em; margin: 2em auto; padding: 0 1em; font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
  h1 { font-size: 1.5em } h2 { font-size: 1.05em; margin: 1.8em 0 .4em } p, ul { margin: .4em 0 }
  table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
  th, td { padding: .25em .8em .25em 0; border-bottom: 1px solid #8884; text-align: left }
  svg { width: 100%; margin-bottom: .5em } text { font-size: 11px; fill: currentColor }`;
const SERIES = [
  ['filed', 'Filed', '#2b93cf'],
  ['closed', 'Closed', '#e69f00'],
] as const;
const [WIDTH, BARS_HEIGHT, MARGIN] = [720, 110, 22];

function chartOf({ weeks }: Report): Markup {
  const scale = BARS_HEIGHT / Math.max(1, ...weeks.flatMap(({ filed, closed }) => [filed, closed]));
  const step = WIDTH / weeks.length;
  const bars = weeks.map((week, n) => [
    ...SERIES.map(
      ([name, , colour], side) =>
        html`<rect x="${(n + 0.15 + 0.35 * side) * step}" width="${0.33 * step}" y="${MARGIN + BARS_HEIGHT - scale * week[name]}" height="${scale * week[name]}" fill="${colour}"/>`,
    ),
    html`<text x="${(n + 0.5) * step}" y="${BARS_HEIGHT + 1.7 * MARGIN}" text-anchor="middle">${dayOf(week.end).replace(/(\p{L}{3}).*/u, '$1')}</text>`,
  ]);
  const legend = SERIES.map(
    ([, label, colour], n) =>
      html`<rect x="${70 * n}" y="2" width="10" height="10" fill="${colour}"/><text x="${70 * n + 14}" y="11">${label}</text>`,
  );
  return html`<svg viewBox="0 0 ${WIDTH} ${BARS_HEIGHT + 2 * MARGIN}" role="img" aria-label="Bugs filed and closed, by week">${legend}${bars.flat()}</svg>`;
}

function tableOf([headings, ...rows]: string[][]): Markup {
  const body = rows.map((row) => html`<tr>${row.map((text) => html`<td>${text}</td>`)}</tr>`);
  return html`<table><tr>${headings.map((text) => html`<th scope="col">${text}</th>`)}</tr>${body}</table>`;
}

function sectionOf({ heading, text, bugs, footnote, table, isWeeks }: Section, report: Report): Markup {
  const items = bugs?.map(
    ({ id, summary, holder, link }) =>
      html`<li>${link ? html`<a href="${link}" rel="noreferrer">${id}</a>` : id}: ${summary}${holder && ` (${holder})`}</li>`,
  );
  const paragraph = (words: string | undefined): Markup | '' => (words ? html`<p>${words}</p>` : '');
  return html`<h2>${heading}</h2>${paragraph(text)}${items?.length ? html`<ul>${items}</ul>` : ''}${paragraph(footnote)}${isWeeks && chartOf(report)}${table && tableOf(table)}\n`;
}

/** One page that loads nothing and runs nothing. The template escapes every value. */
export function reportHtml(report: Report): string {
  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${titleOf(report)}</title><style>${raw(STYLE)}</style></head>
<body><main><h1>${titleOf(report)}</h1>
${sectionsOf(report).map((section) => sectionOf(section, report))}</main></body></html>\n`);
}
