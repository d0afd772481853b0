import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';

export function createWindow(): BrowserWindow {
  return new BrowserWindow({
    title: 'Whofix',
    width: 1440,
    height: 900,
    minWidth: 1000,
    minHeight: 600,
    icon: join(app.getAppPath(), 'resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1a1b1e' : '#ffffff',
    webPreferences: {
      preload: join(app.getAppPath(), 'out/preload/index.cjs'),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      webSecurity: true,
      spellcheck: false,
    },
  });
}
