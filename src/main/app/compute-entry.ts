export { serveWork } from '../jobs/worker';
