import { NAMES } from './topics';

export interface Remark {
  login: string;
  at: number;
  text: string;
}

export interface SampleBug {
  id: number;
  summary: string;
  component: string;
  status: string;
  resolution: string;
  duplicateOf?: number;
  priority: string;
  severity: string;
  keywords: string[];
  assignee: string;
  /** The first is the reporter's description. */
  comments: Remark[];
  attachment?: string;
}

const escaped = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const element = (name: string, text: string | number): string => `<${name}>${escaped(String(text))}</${name}>`;
const person = (name: string, login: string): string =>
  `<${name}${NAMES[login] ? ` name="${NAMES[login]}"` : ''}>${login}@lanternfish.example</${name}>`;
const time = (name: string, at: number): string =>
  element(name, `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} +0000`);
const comment = ({ login, at, text }: Remark): string =>
  `<long_desc>${person('who', login)}${time('bug_when', at)}${element('thetext', text)}</long_desc>`;

function bugXml(bug: SampleBug): string {
  const [{ login: reporter, at: filed }] = bug.comments;
  const attachment = bug.attachment && [
    element('attachid', bug.id),
    time('date', filed),
    element('filename', bug.attachment),
  ];
  return `<bug>${[
    element('bug_id', bug.id),
    time('creation_ts', filed),
    element('short_desc', bug.summary),
    time('delta_ts', Math.max(...bug.comments.map(({ at }) => at))),
    element('product', 'Lanternfish'),
    element('component', bug.component),
    element('bug_status', bug.status),
    element('resolution', bug.resolution),
    ...(bug.duplicateOf ? [element('dup_id', bug.duplicateOf)] : []),
    element('keywords', bug.keywords.join(', ')),
    element('priority', bug.priority),
    element('bug_severity', bug.severity),
    person('reporter', reporter),
    person('assigned_to', bug.assignee),
    ...bug.comments.map(comment),
    ...(attachment ? [`<attachment>${attachment.join('')}</attachment>`] : []),
  ].join('\n')}</bug>`;
}

export function exportXml(bugs: SampleBug[]): string {
  const opening = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Invented. -->\n<bugzilla version="5.0.4">';
  return [opening, ...bugs.map(bugXml), '</bugzilla>\n'].join('\n');
}
