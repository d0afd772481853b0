import type { Attachment, Comment } from '../../../shared/records';
import { readTime } from '../dates';
import { recordOf, type Sink } from '../reader';
import { child, childrenOf, textOf, type XmlDialect, type XmlElement } from '../xml';

const STUB_REASONS: Record<string, string> = {
  NotFound: 'the tracker has no such bug',
  NotPermitted: 'the exporter may not see the bug',
  InvalidBugId: 'the id is not valid',
};

function readLogin(parent: XmlElement, name: string, sink: Sink): string | undefined {
  const login = textOf(parent, name);
  return login && sink.person(login, child(parent, name)?.attributes.name?.trim());
}

function readComment(element: XmlElement, sink: Sink): Comment {
  return {
    author: readLogin(element, 'who', sink) ?? null,
    at: readTime(textOf(element, 'bug_when'), sink),
    text: child(element, 'thetext')?.text ?? '',
    isPrivate: element.attributes.isprivate === '1',
  };
}

function readAttachment(element: XmlElement, sink: Sink): Attachment[] {
  const { ispatch, isobsolete, isprivate } = element.attributes;
  if (isobsolete === '1' || isprivate === '1') return [];
  const name = textOf(element, 'filename') || (textOf(element, 'desc') ?? '');
  const [author, at] = [readLogin(element, 'attacher', sink) ?? null, readTime(textOf(element, 'date'), sink)];
  return [{ name, isPatch: ispatch === '1', author, at }];
}

function readBug(bug: XmlElement, sink: Sink): void {
  const text = (name: string): string | undefined => textOf(bug, name);
  const id = text('bug_id');
  const { error } = bug.attributes;
  if (error !== undefined || !id) {
    sink.skip(Object.hasOwn(STUB_REASONS, error) ? STUB_REASONS[error] : 'it holds no bug');
    return;
  }
  const entries = childrenOf(bug, 'long_desc');
  const comments = entries.map((entry) => readComment(entry, sink));
  // A private description is left out of an outsider's export, and the first entry is then a reply.
  const description = entries[0] && (textOf(entries[0], 'comment_count') ?? '0') === '0' ? comments.shift() : undefined;
  // An export without comments was asked for certain fields only, so what it leaves out may well exist.
  const listOf = (name: string): XmlElement[] | undefined =>
    entries.length > 0 || child(bug, name) ? childrenOf(bug, name) : undefined;
  sink.tracker('bugzilla');
  sink.record(
    recordOf({
      id,
      summary: text('short_desc') ?? '',
      description: description?.text,
      product: text('product'),
      component: text('component'),
      status: text('bug_status'),
      // An open bug often has no such element, and that must clear a stored resolution.
      resolution: text('resolution') ?? (text('bug_status') ? '' : null),
      assignee: readLogin(bug, 'assigned_to', sink),
      reporter: readLogin(bug, 'reporter', sink),
      severity: text('bug_severity'),
      priority: text('priority'),
      milestone: text('target_milestone'),
      labels: text('keywords'),
      duplicateOf: text('dup_id'),
      createdAt: readTime(text('creation_ts'), sink),
      changedAt: readTime(text('delta_ts'), sink),
      resolvedAt: readTime(text('cf_last_resolved') ?? text('cf_last_closed'), sink),
      isRestricted: child(bug, 'group') !== undefined || description?.isPrivate === true,
      type: text('bug_type') ?? text('cf_type'),
      cc: listOf('cc')?.map((each) => each.text.trim()),
      attachments: listOf('attachment')?.flatMap((each) => readAttachment(each, sink)),
      comments,
    }),
  );
}

export function bugzillaXml(sink: Sink): XmlDialect {
  return {
    recordName: 'bug',
    ignoredNames: ['data'],
    outer(_name, { urlbase }) {
      if (urlbase) sink.tracker('bugzilla', urlbase);
    },
    record: (bug) => readBug(bug, sink),
  };
}
