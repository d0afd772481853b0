import { jsonReader } from './json';
import { Unwrapper } from './json-entries';
import { BadExport, type Reader, type Sink } from './reader';
import { TRACKERS } from './registry';
import { type XmlDialect, xmlReader } from './xml';

const FORMATS = Object.values(TRACKERS).map(({ formats }) => formats);
/** A copy of XML from a browser's window starts with the browser's remark, in the browser's language. */
const XML_START = /^(?:[^<>"\n]{1,300}\n[\s-]{0,100}(?=<(?:[?!]|rss|bugzilla))|(?=<))/;

async function markupReader(start: string, sink: Sink): Promise<Reader> {
  const dialects = new Map<string, XmlDialect>();
  for (const { page, xml } of FORMATS) {
    const reader = page?.(start, sink);
    if (reader) return reader;
    for (const root of xml?.roots ?? [])
      if (xml && start.includes(`<${root}`)) dialects.set(root, await xml.load(sink));
  }
  return xmlReader((root) => dialects.get(root));
}

/** Picks the reader by what the file starts with; its name counts for nothing. */
export async function readerFor(head: string, sink: Sink): Promise<Reader> {
  const start = head.trimStart();
  if (start === '') throw new BadExport('is empty');
  if (start.startsWith('SQLite format 3'))
    throw new BadExport('is a database, not an export; a Whofix project is opened or merged, not imported');
  if (/^(\{|\[\s*([[{\]]|$))/.test(start))
    return jsonReader(
      start,
      new Unwrapper(
        FORMATS.map(({ json }) => json),
        sink,
      ),
    );
  if (XML_START.test(start)) return markupReader(start, sink);
  // The later a tracker is listed, the more telling its headings are.
  return (await import('./csv')).csvReader(head, FORMATS.flatMap(({ csv }) => csv ?? []).reverse(), sink);
}
