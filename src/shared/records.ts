export interface Comment {
  author: string | null;
  at: number | null;
  text: string;
  isPrivate: boolean;
}

export interface Attachment {
  name: string;
  isPatch: boolean;
  author: string | null;
  at: number | null;
}

/** One edit in a bug's history. Whatever the tracker, `field` is Bugzilla's REST name for it. */
export interface Change {
  at: number;
  author: string | null;
  field: string;
  removed: string;
  added: string;
  /** It is a difference seen between two exports, and no entry of the tracker's own history. */
  isObserved?: boolean;
}

/** A bug's own fields. Null means that no export has said; an empty string is a known blank. */
export interface BugFields {
  id: string;
  summary: string | null;
  description: string | null;
  product: string | null;
  component: string | null;
  status: string | null;
  resolution: string | null;
  assignee: string | null;
  reporter: string | null;
  severity: string | null;
  priority: string | null;
  milestone: string | null;
  /** Keywords or labels, joined by commas. */
  labels: string | null;
  duplicateOf: string | null;
  createdAt: number | null;
  changedAt: number | null;
  resolvedAt: number | null;
  /** Only a group may see the bug or its description. */
  isRestricted: boolean | null;
  type: string | null;
  /** Stays the same when a move gives the bug another id. */
  stableId: string | null;
  /** Why the tracker no longer shows the bug, which then counts as closed. */
  goneAs: string | null;
  coAssignees: string[] | null;
  /** The authors of the pull requests or commits that closed it. */
  fixedBy: string[] | null;
  cc: string[] | null;
  attachments: Attachment[] | null;
}

/** What is known of one bug. Without a summary it is a fragment: comments or history alone. */
export interface BugRecord extends BugFields {
  /** Those after the description, oldest first. */
  comments: Comment[];
  changes: Change[];
}

export type AccountKind = 'person' | 'placeholder' | 'bot';

/** What a tracker's own structure says of an account. */
export interface AccountFacts {
  kind?: AccountKind;
  isDeactivated?: boolean;
  /** Stays the same when the login is renamed. */
  stableId?: string;
}

export interface Account {
  login: string;
  name: string | null;
  assigned: number;
  reported: number;
  commented: number;
}

/** Where two people share a shortened login, the second is stored with their name after it. */
export function qualifiedLogin(login: string, name: string): string {
  return `${login} ‹${name}›`;
}

export function loginAsWritten(login: string): string {
  return login.replace(/ ‹.*›$/, '');
}

export function labelsOf({ labels }: Partial<Pick<BugFields, 'labels'>>): string[] {
  return labels ? labels.split(/, ?/) : [];
}

/** Whether a comment is the one that was to be posted, though it gained escapes and a closing mention on the way. */
export function carriesText(posted: string, wanted: string): boolean {
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '') || text.replace(/[\s\\\p{Cf}]/gu, '');
  return [posted, posted.replace(/\ncc (@|\[~).*$/, '')].some((text) => letters(text) === letters(wanted));
}

export interface AccountView extends Account {
  kind: AccountKind;
  guessReason: string | null;
}
