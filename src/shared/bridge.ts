import type { CommandId } from './commands';

export const CHANNELS = {
  call: 'whofix:call',
  pickFiles: 'whofix:pick-files',
  openLog: 'whofix:open-log',
  command: 'whofix:command',
  computePort: 'whofix:compute-port',
} as const;

export type PickKind = 'exports' | 'project';

/** All that the desktop window can reach outside its sandbox. */
export interface DesktopBridge {
  /** Gives a `Reply` as JSON. As objects, a long one would hold up both processes that it crosses. */
  call(method: string, input: unknown): Promise<string>;
  pickFiles(kind: PickKind): Promise<string[]>;
  /** Says whether the system had a program to open it with. */
  openLog(): Promise<boolean>;
  pathOf(file: File): string;
  /** Hears the native menus. Returns a way to stop. */
  onCommand(listener: (id: CommandId) => void): () => void;
}

/** The same policy guards the interface in Electron and in a browser. Mantine needs inline styles. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const COMPUTE_PATH = '/compute.html';

/** Only the page that trains may compile WebAssembly. */
export function securityPolicyFor(path: string): string {
  return path === COMPUTE_PATH
    ? CONTENT_SECURITY_POLICY.replace('script-src', "script-src 'wasm-unsafe-eval'")
    : CONTENT_SECURITY_POLICY;
}
