import type { Comment } from '../../shared/records';
import { readTime } from './dates';
import { recordOf, type Sink } from './reader';
import { child, childrenOf, textOf, type XmlDialect, type XmlElement } from './xml';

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
      comments,
    }),
  );
}

export function bugzillaXml(sink: Sink): XmlDialect {
  return {
    recordName: 'bug',
    ignoredNames: ['attachment'],
    outer(_name, { urlbase }) {
      if (urlbase) sink.trackerUrl(urlbase);
    },
    record: (bug) => readBug(bug, sink),
  };
}
