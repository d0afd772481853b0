import { constants, getPriority, setPriority } from 'node:os';
import { serveWorkInNode } from '../app/compute-entry';
import { portLink } from './port-link';

// Training takes every core that it can, and the lead's window must not queue behind it.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

process.parentPort.once('message', ({ ports: [port] }) => serveWorkInNode(portLink(port), import.meta.url));
