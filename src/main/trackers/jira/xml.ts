import { compile } from 'html-to-text';
import { readTime } from '../dates';
import { BadExport, FOREIGN, isPatchName, recordOf, type Sink } from '../reader';
import { child, childrenOf, textOf, type XmlDialect, type XmlElement } from '../xml';
import { isDuplicateLink, noteAddress, productOf, readState } from './terms';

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

function duplicateOf(item: XmlElement): string | undefined {
  const type = childrenOf(child(item, 'issuelinks'), 'issuelinktype').find((each) =>
    isDuplicateLink(textOf(each, 'name')),
  );
  const [link] = childrenOf(type && child(type, 'outwardlinks'), 'issuelink');
  return link && textOf(link, 'issuekey');
}

function readItem(id: string, item: XmlElement, sink: Sink): void {
  const text = (name: string): string | undefined => textOf(item, name);
  noteAddress(text('link'), sink);
  const description = text('description');
  const state = {
    status: text('status'),
    category: child(item, 'statusCategory')?.attributes.key,
    resolution: text('resolution'),
    resolutionId: child(item, 'resolution')?.attributes.id,
  };
  sink.record(
    recordOf({
      id,
      summary: text('summary') ?? '',
      description: description && textOfHtml(description),
      product: productOf(id),
      component: text('component'),
      ...readState(state, sink),
      type: text('type'),
      stableId: child(item, 'key')?.attributes.id,
      duplicateOf: duplicateOf(item),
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
      attachments: child(item, 'attachments')?.children.map(
        ({ attributes: { name = '', author = null, created } }) => ({
          name,
          isPatch: isPatchName(name),
          author,
          at: readTime(created, sink),
        }),
      ),
      comments: childrenOf(child(item, 'comments'), 'comment').map(({ attributes, text: html }) => ({
        author: attributes.author ?? null,
        at: readTime(attributes.created, sink),
        text: textOfHtml(html),
        isPrivate: 'rolelevel' in attributes || 'grouplevel' in attributes,
      })),
    }),
  );
}

/** Jira's XML is RSS, and so is any news feed. */
export function jiraXml(sink: Sink): XmlDialect {
  let isJira = false;
  return {
    recordName: 'item',
    ignoredNames: ['customfields'],
    htmlNames: ['description', 'comment'],
    outer(name, { total }) {
      isJira ||= name === 'issue' || name === 'build-info';
      if (name === 'issue') sink.paging({ total: Number(total) });
    },
    record(item) {
      const id = textOf(item, 'key');
      isJira ||= Boolean(id);
      if (id) readItem(id, item, sink);
      else sink.skip('it holds no issue');
    },
    end() {
      if (!isJira) throw new BadExport(FOREIGN);
    },
  };
}
