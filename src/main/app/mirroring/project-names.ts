// What a new project is called, when the lead has not said.
import { basename } from 'node:path';
import { getSetting } from '../../store/settings';
import type { Project } from '../project';
import { siteName } from './connecting';

const EXPORT_ENDINGS = /(\.(xml|jsonl?|csv|cgi|txt|gz|tgz|tar|zip|zst))+$/i;
const LONGEST = 60;

export const nameAfterExport = (path: string): string => basename(path).replace(EXPORT_ENDINGS, '');

/** Its sole product, or else its site, as a name that is neither a path nor hidden. It may be empty. */
export function nameAfterTracker(products: string[], url: string | null): string {
  const name = products.length === 1 ? products[0] : url ? siteName(url) : '';
  const words = name.replace(/[^\p{L}\p{M}\p{N}._-]+/gu, ' ').replace(/^[. ]+/, '');
  return [...words].slice(0, LONGEST).join('').trim();
}

/** Trackers call every export `show_bug` or `issues`. Null if `name` already says which tracker this is. */
export function betterName(project: Project, name: string): string | null {
  const products = new Set(project.directory().components.flatMap(({ product }) => product || []));
  const better = nameAfterTracker([...products], getSetting(project.db, 'trackerUrl'));
  return name.toLowerCase().includes(better.toLowerCase()) ? null : better;
}
