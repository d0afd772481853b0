import { hashOf } from '../../../shared/hash';
import { componentKey, type Report } from '../../../shared/history';
import { titleTag } from '../../text/terms';

/** A report's first headings tell which of the tracker's forms it was written on. */
const HEADING = /^(?:#{1,4} |h\d\. |\*\*)[^\r\n]{2,40}|^[A-Z][A-Za-z ]{2,30}:(?=\s*$)/gm;

const keyOf = (text: string | undefined): number | null => (text ? hashOf(text) : null);

/** The groups that a report belongs to, each as a key; null if it has no such group. */
export const SCOPES = {
  all: (): number => 0,
  product: (report: Report) => keyOf(report.product),
  component: (report: Report) => keyOf(report.component && componentKey(report)),
  reporter: (report: Report, reporter: number) => (report.reporter ? reporter : null),
  reporterInComponent: (report: Report) =>
    keyOf(report.reporter && report.component && `${report.reporter}\n${componentKey(report)}`),
  tag: (report: Report) => keyOf(titleTag(report.summary)?.tag),
  severity: (report: Report) => keyOf(report.severity),
  form: (report: Report) => keyOf(report.description.slice(0, 1500).match(HEADING)?.slice(0, 3).join() ?? 'none'),
} satisfies Record<string, (report: Report, reporter: number) => number | null>;

export type Scope = keyof typeof SCOPES;
