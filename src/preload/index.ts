import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS, type DesktopBridge } from '../shared/bridge';
import type { CommandId } from '../shared/commands';

const bridge: DesktopBridge = {
  call: (method, input) => ipcRenderer.invoke(CHANNELS.call, method, input),
  pickFiles: (kind) => ipcRenderer.invoke(CHANNELS.pickFiles, kind),
  openLog: () => ipcRenderer.invoke(CHANNELS.openLog),
  pathOf: (file) => webUtils.getPathForFile(file),
  onCommand(listener) {
    const relay = (_event: unknown, id: CommandId): void => listener(id);
    ipcRenderer.on(CHANNELS.command, relay);
    return () => void ipcRenderer.off(CHANNELS.command, relay);
  },
};

contextBridge.exposeInMainWorld('whofix', bridge);

// A port cannot cross the bridge, so the compute window gets its own this way.
ipcRenderer.on(CHANNELS.computePort, ({ ports }) => window.postMessage(CHANNELS.computePort, '*', ports));
