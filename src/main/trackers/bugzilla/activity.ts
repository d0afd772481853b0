import { DomUtils, parseDocument } from 'htmlparser2';
import type { Change } from '../../../shared/records';
import { readTime } from '../dates';
import { BadExport, CUT_SHORT, LIMITS, type Reader, recordOf, type Sink, TOO_LARGE, TOO_WIDE } from '../reader';

const TITLE = /<title>\s*Changes made to bug(?:\s|&nbsp;)+(\d+)/i;
const FIELD_NAMES = new Map([
  ['assignee', 'assigned_to'],
  ['assignedto', 'assigned_to'],
  ['assigned to', 'assigned_to'],
  ['target milestone', 'target_milestone'],
]);

export function isActivityPage(head: string): boolean {
  return /<html/i.test(head.slice(0, 1000)) && TITLE.test(head);
}

function readChanges(html: string, sink: Sink): Change[] {
  const rows = DomUtils.getElementsByTagName('tr', parseDocument(html)).map((row) =>
    DomUtils.getElementsByTagName('td', row.children, false).map((cell) =>
      DomUtils.textContent(cell).replace(/\s+/g, ' ').trim(),
    ),
  );
  let event: Pick<Change, 'at' | 'author'> | null = null;
  return rows.flatMap((cells) => {
    // Who and When span all the rows of one edit.
    if (cells.length === 5 && /^\d{4}-/.test(cells[1])) event = { author: cells[0], at: readTime(cells[1], sink) ?? 0 };
    else if (cells.length !== 3) event = null;
    if (!event) return [];
    const [label, removed, added] = cells.slice(-3).map((text) => (text === '---' ? '' : text));
    return { ...event, field: FIELD_NAMES.get(label.toLowerCase()) ?? label.toLowerCase(), removed, added };
  });
}

/** A saved `show_activity.cgi` page: one bug's history. A bug that never changed has no table. */
export function activityReader(sink: Sink): Reader {
  let html = '';
  return {
    write(text) {
      html += text;
      if (html.length > LIMITS.recordCharacters) throw new BadExport(TOO_LARGE);
    },
    end() {
      if (!/<\/html>/i.test(html)) throw new BadExport(CUT_SHORT);
      if (html.split('<', LIMITS.recordParts + 1).length > LIMITS.recordParts) throw new BadExport(TOO_WIDE);
      sink.record(recordOf({ id: TITLE.exec(html)?.[1] ?? '', changes: readChanges(html, sink) }));
    },
  };
}
