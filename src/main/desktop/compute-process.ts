import { serveWorkInNode } from '../app/compute-entry';
import { portLink } from './port-link';

process.parentPort.once('message', ({ ports: [port] }) => serveWorkInNode(portLink(port), import.meta.url));
