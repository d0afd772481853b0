import { isBugzillaRest, readBugzillaRest } from './bugzilla-rest';
import { bugzillaXml } from './bugzilla-xml';
import { jsonReader } from './json';
import { BadExport, FOREIGN, type Reader, type Sink } from './reader';
import { xmlReader } from './xml';

function readJsonEntry(value: unknown, key: string | undefined, sink: Sink): void {
  const entry: Record<string, unknown> = Object(value);
  if (isBugzillaRest(entry, key)) readBugzillaRest(entry, key, sink);
  else if (entry.error)
    throw new BadExport(`holds the tracker's error message, not bugs: "${String(entry.message).slice(0, 200)}"`);
  else throw new BadExport(FOREIGN);
}

/** Picks the reader by what the file starts with; its name counts for nothing. */
export function readerFor(head: string, sink: Sink): Reader {
  const start = head.trimStart();
  if (start === '') throw new BadExport('is empty');
  if (start[0] === '<')
    return xmlReader((root) => (root === 'bugzilla' || root === 'bug' ? bugzillaXml(sink) : undefined));
  if (start[0] === '{' || start[0] === '[') return jsonReader(start, (value, key) => readJsonEntry(value, key, sink));
  throw new BadExport(FOREIGN);
}
