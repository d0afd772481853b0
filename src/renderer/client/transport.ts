import type { Reply } from '../../shared/api';
import type { DesktopBridge, PickKind } from '../../shared/bridge';

declare global {
  interface Window {
    whofix?: DesktopBridge;
  }
}

export interface Transport {
  isDesktop: boolean;
  call(method: string, input: unknown): Promise<Reply>;
  /** Paths at which the core can read the files. */
  pathsOf(files: File[]): Promise<string[]>;
  pick(kind: PickKind): Promise<string[]>;
}

export function unwrap(reply: Reply): unknown {
  if (!reply.ok) throw new Error(reply.error);
  return reply.value;
}

function overIpc(bridge: DesktopBridge): Transport {
  return {
    isDesktop: true,
    call: async (method, input) => JSON.parse(await bridge.call(method, input)),
    pick: bridge.pickFiles,
    async pathsOf(files) {
      const paths = files.map(bridge.pathOf);
      if (paths.includes('')) throw new Error('That file is not on the disk yet; save it, then drop it here.');
      return paths;
    },
  };
}

function overHttp(): Transport {
  if (location.hash) {
    sessionStorage.setItem('token', location.hash.slice(1));
    history.replaceState(null, '', '/');
  }

  async function post(path: string, body: BodyInit): Promise<Reply> {
    const headers = { Authorization: `Bearer ${sessionStorage.getItem('token')}` };
    const response = await fetch(`/api/${path}`, { method: 'POST', headers, body }).catch(() => null);
    if (!response) return { ok: false, error: 'Whofix is no longer running; start it again.' };
    if (response.status === 413) return { ok: false, error: 'That is too large to send.' };
    return response.ok
      ? response.json()
      : { ok: false, error: 'Open the whole address that Whofix printed when it started.' };
  }

  async function pathsOf(files: File[]): Promise<string[]> {
    const paths: string[] = [];
    for (const file of files)
      paths.push(unwrap(await post(`upload?name=${encodeURIComponent(file.name)}`, file)) as string);
    return paths;
  }

  return {
    isDesktop: false,
    call: (method, input) => post(`call/${method}`, JSON.stringify(input)),
    pathsOf,
    pick: () =>
      new Promise((resolve) => {
        const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
        input.onchange = () => resolve(pathsOf([...(input.files ?? [])]));
        input.oncancel = () => resolve([]);
        input.click();
      }),
  };
}

export const transport: Transport = window.whofix ? overIpc(window.whofix) : overHttp();
