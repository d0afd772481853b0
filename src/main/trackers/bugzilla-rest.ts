export { parseRestBug } from './bugzilla/rest';
