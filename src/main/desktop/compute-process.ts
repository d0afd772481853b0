import { serveWork } from '../app/compute-entry';
import { portLink } from './port-link';

process.parentPort.once('message', ({ ports: [port] }) => serveWork(portLink(port)));
