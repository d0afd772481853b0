import { type BrowserWindow, dialog, ipcMain, type OpenDialogOptions, shell } from 'electron';
import { CHANNELS } from '../../shared/bridge';
import type { Core } from './core';
import { INTERFACE_URL } from './hardening';
import type { KeyStore } from './key-store';

const PICK_PROJECT: OpenDialogOptions = {
  title: 'Open a project',
  properties: ['openFile'],
  filters: [{ name: 'Whofix projects', extensions: ['whofix'] }],
};
const PICK_EXPORTS: OpenDialogOptions = { title: 'Choose exports', properties: ['openFile', 'multiSelections'] };

export function connectWindow(window: BrowserWindow, core: Core, keys: KeyStore): void {
  /** The one door for the window's messages: only our own page, in its top frame, gets in. */
  function handle(channel: string, answer: (...args: unknown[]) => Promise<unknown>): void {
    ipcMain.handle(channel, ({ senderFrame }, ...args) => {
      if (senderFrame !== window.webContents.mainFrame || !senderFrame.url.startsWith(INTERFACE_URL))
        throw new Error('Refused.');
      return answer(...args);
    });
  }

  core.keys = keys;
  handle(CHANNELS.call, (method, input) => core.callForJson(method, input));
  handle(CHANNELS.openLog, async () => {
    const reply = await core.call('logFilePath', {});
    return reply.ok && (await shell.openPath(Object(reply.value).path)) === '';
  });
  handle(
    CHANNELS.pickFiles,
    async (kind) => (await dialog.showOpenDialog(window, kind === 'project' ? PICK_PROJECT : PICK_EXPORTS)).filePaths,
  );
}
