import { activityReader, isActivityPage } from './bugzilla-activity';
import { isBugzillaRest, readBugzillaRest } from './bugzilla-rest';
import { bugzillaXml } from './bugzilla-xml';
import { isGitHub, readGitHub } from './github';
import { isJiraRest, readJiraRest } from './jira-rest';
import { jsonReader } from './json';
import { BadExport, FOREIGN, type Reader, type Sink } from './reader';
import { xmlReader } from './xml';

function readJsonEntry(value: unknown, key: string | undefined, sink: Sink): void {
  const entry: Record<string, unknown> = Object(value);
  const complaint = entry.error ? entry.message : (entry.errorMessages ?? (entry.documentation_url && entry.message));
  if (isGitHub(entry)) readGitHub(entry, sink);
  else if (isJiraRest(entry)) readJiraRest(entry, sink);
  else if (isBugzillaRest(entry, key)) readBugzillaRest(entry, key, sink);
  else if (complaint)
    throw new BadExport(
      `holds the tracker's error message, not bugs: "${String(complaint).slice(0, 200).replace(/\.$/, '')}"`,
    );
  else throw new BadExport(FOREIGN);
}

/** Picks the reader by what the file starts with; its name counts for nothing. Heavy readers load only when needed. */
export async function readerFor(head: string, sink: Sink): Promise<Reader> {
  const start = head.trimStart();
  if (start === '') throw new BadExport('is empty');
  if (start.startsWith('SQLite format 3'))
    throw new BadExport('is a database, not an export; a Whofix project is opened or merged, not imported');
  if (/^(\{|\[\s*([[{\]]|$))/.test(start)) return jsonReader(start, (value, key) => readJsonEntry(value, key, sink));
  if (start[0] !== '<') return (await import('./csv')).csvReader(head, sink);
  if (/<html/i.test(start.slice(0, 1000)) && isActivityPage(start)) return activityReader(sink);
  const jiraXml = start.includes('<rss') ? (await import('./jira-xml')).jiraXml : undefined;
  return xmlReader((root) =>
    root === 'bugzilla' || root === 'bug' ? bugzillaXml(sink) : root === 'rss' ? jiraXml?.(sink) : undefined,
  );
}
