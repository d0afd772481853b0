import type { Location } from '../tracker';
import { isCloudAddress } from './client';

const GATEWAY = /^\/ex\/jira\/[^/]+/;
const PAGE =
  /\/(browse|issues|projects|secure|rest|plugins|servicedesk|login\.jsp|jira\/(software|core|servicedesk))(\/.*)?$/;
const PROJECT_KEY = /(?:\/(?:browse|projects)\/|(?:selectedIssue|projectKey)=|project\s*=\s*"?)([A-Z][A-Z\d_]+)\b/;

/** The site and the project, from the address of any page in Jira. */
export function locate(url: URL): Location {
  const isCloud = isCloudAddress(url.href);
  const base = GATEWAY.exec(url.pathname)?.[0] ?? (isCloud ? '' : url.pathname.replace(PAGE, ''));
  const query = [...url.searchParams].map((pair) => pair.join('=')).join('&');
  const [, key] = PROJECT_KEY.exec(`${url.pathname}?${query}`) ?? [];
  return {
    address: url.origin + base.replace(/\/?$/, '/'),
    products: key ? [key] : [],
    isSure: isCloud || url.searchParams.has('jql') || /\/browse\/[A-Z][A-Z\d_]+-\d|\.jspa$/.test(url.pathname),
  };
}
