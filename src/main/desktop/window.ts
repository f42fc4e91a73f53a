import { fileURLToPath } from 'node:url';
import { BrowserWindow, dialog, Menu, nativeTheme } from 'electron';
import { CHOOSE_PATH_CHANNEL, OPEN_WORKSPACE_CHANNEL, type PathKind } from '../../shared/desktop.ts';
import { t } from './locale.ts';

/** Cameras and serial ports belong to the engine, so the page needs no more than this. */
const PERMISSIONS = new Set(['clipboard-sanitized-write', 'fullscreen']);

/** Chromium's code for a load that was called off, as by another load. */
const ERR_ABORTED = -3;

interface WindowOptions {
  engineOrigin(): string | undefined;
  onOpenWorkspace(): void;
  /** The page did not load, or its process ended. */
  onPageLost(cause: string): void;
}

/** A sandboxed window that can show nothing but the engine at `engineOrigin()`. */
export function createWindow({ engineOrigin, onOpenWorkspace, onPageLost }: WindowOptions): BrowserWindow {
  const window = new BrowserWindow({
    width: 1366,
    height: 820,
    minWidth: 1024,
    minHeight: 640,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#131715' : '#f4f5f2',
    webPreferences: {
      // Relative to the built out/main/index.js.
      preload: fileURLToPath(new URL('../preload/index.cjs', import.meta.url)),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  const isOurs = (url = ''): boolean => URL.canParse(url) && new URL(url).origin === engineOrigin();

  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => isOurs(event.url) || event.preventDefault());
  webContents.session.setPermissionCheckHandler(
    (_, permission, origin) => isOurs(origin) && PERMISSIONS.has(permission),
  );
  webContents.session.setPermissionRequestHandler((_, permission, answer, { requestingUrl }) =>
    answer(isOurs(requestingUrl) && PERMISSIONS.has(permission)),
  );

  webContents.on('did-fail-load', (_, code, description, _url, isMainFrame) => {
    if (isMainFrame && code !== ERR_ABORTED) onPageLost(description);
  });
  // To Chromium, an answer with an error's status has loaded.
  webContents.on('did-navigate', (_, _url, status) => status >= 400 && onPageLost(`HTTP ${status}`));
  webContents.on('render-process-gone', (_, { reason }) => window.isDestroyed() || onPageLost(reason));

  webContents.ipc.handle(CHOOSE_PATH_CHANNEL, ({ senderFrame }, kind: PathKind, startAt: string) =>
    isOurs(senderFrame?.url) ? choosePath(window, kind, startAt) : undefined,
  );
  webContents.ipc.on(OPEN_WORKSPACE_CHANNEL, ({ senderFrame }) => isOurs(senderFrame?.url) && onOpenWorkspace());
  // Electron shows nothing when a page objects to closing. Preventing this event overrules the page, so it cannot wait.
  webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'warning',
      message: t('Some work in this window has not been saved yet.', '此窗口中还有内容尚未保存。'),
      buttons: [t('Stay', '留在此页'), t('Leave anyway', '仍然离开')],
      defaultId: 0,
      cancelId: 0,
    });
    if (choice === 1) event.preventDefault();
  });
  webContents.on('context-menu', (_, { isEditable }) => {
    if (!isEditable) return;
    Menu.buildFromTemplate([
      { role: 'cut', label: t('Cut', '剪切') },
      { role: 'copy', label: t('Copy', '复制') },
      { role: 'paste', label: t('Paste', '粘贴') },
    ]).popup({ window });
  });
  return window;
}

function waitingPage(): string {
  const style = 'color-scheme: light dark; font: 16px system-ui; display: grid; place-items: center; height: 100%';
  const page = `<html style="${style}"><title>LeafLab</title>${t('LeafLab is starting…', 'LeafLab 正在启动…')}`;
  return `data:text/html;charset=utf-8,${encodeURIComponent(page)}`;
}

/**
 * Takes the page away while its engine still answers, and shows that LeafLab is starting.
 * @returns False if the page has unsaved work and the person stays.
 */
export function leavePage({ webContents }: BrowserWindow): Promise<boolean> {
  return new Promise((resolve) => {
    // After the listener that asks. The load may be reported as failed even when the person overrules the page.
    const onAnswer = (event: Electron.Event): void => resolve(event.defaultPrevented);
    webContents.once('will-prevent-unload', onAnswer);
    const onEnd = (): void => {
      webContents.off('will-prevent-unload', onAnswer);
      resolve(true);
    };
    webContents.loadURL(waitingPage()).then(onEnd, onEnd);
  });
}

export async function choosePath(window: BrowserWindow, kind: PathKind, startAt: string): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    ...(startAt && { defaultPath: startAt }),
    properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
  });
  return filePaths.at(0);
}
