import { parseJira } from './jira';
import { type Home, withLinks } from './links';
import { parseMarkdown } from './markdown';
import type { MarkupNode } from './nodes';
import { parsePlain } from './plain';

const JIRA =
  /\{(code|noformat|quote|panel|color)[:}]|^h[1-6]\. |^bq\. |^ # |^\|\|\w|\{\{\w.{0,200}\}\}|[[|]https?:\S{1,500}\](?!\()|\[~\w/m;
const FENCE = /^```/m;
const MARKDOWN = /^#{2,6} \S|\]\(https?:|(^|[\s(])(`[^`\n]{1,200}`|\*\*\w[^*\n]{0,200}\*\*)(?=$|[\s.,;:)])/m;

/** Parsing takes time that grows with the square of these, so beyond them a text is shown as written. */
const MOST = { characters: 40_000, signs: 2000 };

function parserFor(source: string): ((source: string) => MarkupNode[]) | null {
  if (source.length > MOST.characters || source.split(/[*[!>]|(?<!\w)[_-]|_(?!\w)/).length > MOST.signs) return null;
  if (FENCE.test(source)) return parseMarkdown;
  if (JIRA.test(source)) return parseJira;
  return MARKDOWN.test(source) ? parseMarkdown : null;
}

/** The markup is told from the text itself, because bugs that moved between trackers keep their old one. */
export function parseMarkup(source: string, home: Home): MarkupNode[] {
  const blocks = parserFor(source)?.(source) ?? parsePlain(source, { start: 0, end: source.length });
  return blocks.flatMap((block) => withLinks(block, home));
}
