import { compile } from 'html-to-text';
import { counted } from '../../shared/wording';
import { readTime } from './dates';
import { jiraResolution, noteJiraAddress } from './jira';
import { recordOf, type Sink } from './reader';
import { child, childrenOf, textOf, type XmlDialect, type XmlElement } from './xml';

const textOfHtml = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'img', format: 'skip' },
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'tr'].map((selector) => ({ selector, format: 'block' })),
  ],
});

function readPerson(item: XmlElement, role: string, sink: Sink): string | undefined {
  const element = child(item, role);
  if (!element) return undefined;
  const login = element.attributes.username ?? element.attributes.accountid ?? element.text.trim();
  return login === '-1' ? '' : sink.person(login, element.text.trim());
}

function readItem(item: XmlElement, sink: Sink): void {
  const text = (name: string): string | undefined => textOf(item, name);
  const id = text('key');
  if (!id) {
    sink.skip('it holds no issue');
    return;
  }
  noteJiraAddress(text('link'), sink);
  const description = text('description');
  const resolution = child(item, 'resolution')?.attributes.id === '-1' ? '' : text('resolution');
  sink.record(
    recordOf({
      id,
      summary: text('summary') ?? '',
      description: description && textOfHtml(description),
      product: id.split('-')[0],
      component: text('component'),
      status: text('status'),
      resolution: jiraResolution(resolution, child(item, 'statusCategory')?.attributes.key),
      assignee: readPerson(item, 'assignee', sink),
      reporter: readPerson(item, 'reporter', sink),
      priority: text('priority'),
      milestone: text('fixVersion'),
      labels: childrenOf(child(item, 'labels'), 'label')
        .map((label) => label.text.trim())
        .join(', '),
      createdAt: readTime(text('created'), sink),
      changedAt: readTime(text('updated'), sink),
      resolvedAt: readTime(text('resolved'), sink),
      isRestricted: child(item, 'security') !== undefined,
      comments: childrenOf(child(item, 'comments'), 'comment').map(({ attributes, text: html }) => ({
        author: attributes.author ?? null,
        at: readTime(attributes.created, sink),
        text: textOfHtml(html),
        isPrivate: 'rolelevel' in attributes || 'grouplevel' in attributes,
      })),
    }),
  );
}

export function jiraXml(sink: Sink): XmlDialect {
  return {
    recordName: 'item',
    ignoredNames: ['attachments', 'customfields'],
    outer(name, { start, end, total }) {
      const count = Number(end) - Number(start);
      if (name === 'issue' && count < Number(total))
        sink.warn(`Jira gave ${counted(count, 'issue')} of the ${total} that its search found: export the rest too.`);
    },
    record: (item) => readItem(item, sink),
  };
}
