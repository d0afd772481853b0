import { join } from 'node:path';
import { app, BrowserWindow, type MessagePortMain, nativeTheme, type WebPreferences } from 'electron';
import { CHANNELS } from '../../shared/bridge';
import { COMPUTE_URL } from './hardening';

const sandboxed = (): WebPreferences => ({
  preload: join(app.getAppPath(), 'out/preload/index.cjs'),
  contextIsolation: true,
  sandbox: true,
  nodeIntegration: false,
  webSecurity: true,
  spellcheck: false,
});

export function createWindow(): BrowserWindow {
  return new BrowserWindow({
    title: 'Whofix',
    width: 1440,
    height: 900,
    minWidth: 1000,
    minHeight: 600,
    icon: join(app.getAppPath(), 'resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1b1e' : '#ffffff',
    webPreferences: sandboxed(),
  });
}

/** A hidden window that computes on the GPU for whoever holds the port's other end. It closes when the port does. */
export function openComputeWindow(port: MessagePortMain): void {
  const window = new BrowserWindow({ show: false, webPreferences: { ...sandboxed(), backgroundThrottling: false } });
  window.webContents.once('render-process-gone', () => window.destroy());
  window.loadURL(COMPUTE_URL).then(
    () => window.webContents.postMessage(CHANNELS.computePort, null, [port]),
    () => port.close(),
  );
}
