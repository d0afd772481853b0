import { type BrowserWindow, Menu, type MenuItemConstructorOptions } from 'electron';
import { CHANNELS } from '../../shared/bridge';
import { COMMAND_GROUPS, type CommandInfo, commandsIn } from '../../shared/commands';

const IS_MAC = process.platform === 'darwin';

export function installMenu(window: BrowserWindow): void {
  const items = (group: Record<string, CommandInfo>): MenuItemConstructorOptions[] =>
    commandsIn(group).map(([id, { title, keys }]) => ({
      id,
      label: title,
      // The page handles the keys, since only it knows when the lead is typing. macOS would take any key shown.
      accelerator: IS_MAC && !keys?.startsWith('mod+') ? undefined : keys?.replace('mod', 'CommandOrControl'),
      registerAccelerator: false,
      click: () => window.webContents.send(CHANNELS.command, id),
    }));
  const template: MenuItemConstructorOptions[] = [
    {
      label: 'Project',
      submenu: [...items(COMMAND_GROUPS.Project), { type: 'separator' }, { role: IS_MAC ? 'close' : 'quit' }],
    },
    { role: 'editMenu' },
    { label: 'Decide', submenu: items(COMMAND_GROUPS.Decide) },
    { label: 'Go', submenu: items(COMMAND_GROUPS.Go) },
    {
      label: 'View',
      submenu: [{ role: 'resetZoom' }, { role: 'zoomIn' }, { role: 'zoomOut' }, { role: 'togglefullscreen' }],
    },
    { label: 'Models', submenu: items(COMMAND_GROUPS.Models) },
    { role: 'help', submenu: items(COMMAND_GROUPS.Help) },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(IS_MAC ? [{ role: 'appMenu' }, ...template] : template));
}
