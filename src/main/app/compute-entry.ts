export { serveWorkInNode } from '../jobs/node-worker';
