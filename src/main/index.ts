import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, dialog } from 'electron';
import { runCommandLine } from './command-line';
import { Core } from './desktop/core';
import { confineSession, hardenApp, INTERFACE_URL } from './desktop/hardening';
import { connectWindow } from './desktop/ipc';
import { KeyStore } from './desktop/key-store';
import { installMenu } from './desktop/menu';
import { createWindow } from './desktop/window';

const home = process.env.WHOFIX_HOME;

async function start(): Promise<void> {
  await app.whenReady();
  const core = new Core({
    resourcesFolder: join(app.getAppPath(), 'resources'),
    // Not Documents, which is often synced to a cloud, where SQLite's locks do not hold.
    projectsFolder: home ?? join(app.getPath('home'), 'Whofix'),
    dataFolder: app.getPath('userData'),
  });
  confineSession(join(app.getAppPath(), 'out/renderer'));
  const window = createWindow();
  const openProjectIn = async (args: string[], folder: string): Promise<void> => {
    const named = args.find((arg) => arg.endsWith('.whofix'));
    // A Linux file manager may name the file by its address.
    const path = named?.startsWith('file:///') ? fileURLToPath(named) : named;
    const reply = path && (await core.call('openProject', { path: resolve(folder, path) }));
    if (reply && !reply.ok) void dialog.showMessageBox(window, { type: 'error', message: reply.error });
  };
  // A hidden compute window must not keep the app alive.
  window.once('closed', () => app.quit());
  installMenu(window);
  connectWindow(window, core, new KeyStore(app.getPath('userData')));
  app.on('second-instance', (_event, args, folder) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    void openProjectIn(args, folder);
  });
  app.on('open-file', (_event, path) => void openProjectIn([path], '/'));
  app.once('will-quit', (event) => {
    event.preventDefault();
    void core.close().then(() => app.exit());
  });
  await Promise.all([openProjectIn(process.argv, process.cwd()), window.loadURL(INTERFACE_URL)]);
}

if (home) app.setPath('userData', resolve(home));
if (app.commandLine.hasSwitch('command-line')) void runCommandLine();
else if (app.requestSingleInstanceLock()) {
  // macOS names a double-clicked file by this event, which can come before the app is ready.
  app.on('open-file', (event, path) => {
    event.preventDefault();
    process.argv.push(path);
  });
  hardenApp();
  void start();
} else app.quit();
