import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** Runs a Node command that serves Whofix, and gives its address and what it said first. */
export async function startServing(args, env, node = process.execPath) {
  const child = spawn(node, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const said = [];
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith('http')) return { url: new URL(line), said, stop: () => child.kill() };
    said.push(line);
  }
  throw new Error('The server printed no address.');
}
