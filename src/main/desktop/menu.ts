import { Menu, type MenuItemConstructorOptions } from 'electron';
import { t } from './locale.ts';

/** Replaces the default menu, whose reload and zoom keys collide with the canvas's. */
export function installMenu(chooseWorkspace: () => void): void {
  // Without the Edit role, text fields on macOS take no clipboard keys.
  const macOnly: MenuItemConstructorOptions[] =
    process.platform === 'darwin' ? [{ role: 'appMenu' }, { role: 'editMenu' }] : [];
  const file: MenuItemConstructorOptions[] = [
    {
      label: t('Open or create a workspace…', '打开或新建工作区…'),
      accelerator: 'CmdOrCtrl+O',
      click: chooseWorkspace,
    },
    { type: 'separator' },
    { role: 'quit', label: t('Quit', '退出') },
  ];
  const view: MenuItemConstructorOptions[] = [
    { role: 'zoomIn', label: t('Larger text', '放大界面'), accelerator: 'CmdOrCtrl+Alt+=' },
    { role: 'zoomOut', label: t('Smaller text', '缩小界面'), accelerator: 'CmdOrCtrl+Alt+-' },
    { role: 'togglefullscreen', label: t('Full screen', '全屏') },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...macOnly,
      { label: t('File', '文件'), submenu: file },
      { label: t('View', '视图'), submenu: view },
    ]),
  );
}
