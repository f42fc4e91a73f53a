// Stands in for Electron in the shell's tests. `tsc` holds each member, and each event that is sent, to Electron's declarations.
import { EventEmitter } from 'node:events';
import type * as Real from 'electron';

const newEvent = (): Real.Event => {
  const event = {
    defaultPrevented: false,
    preventDefault: () => void Object.assign(event, { defaultPrevented: true }),
  };
  return event;
};

/** Each event's listener, as Electron must be willing to call it. */
interface PageEvents {
  'did-fail-load'(event: Real.Event, code: number, description: string, url: string, isMainFrame: boolean): void;
  'did-navigate'(event: Real.Event, url: string, status: number): void;
  'render-process-gone'(event: Real.Event, details: Real.RenderProcessGoneDetails): void;
  'will-prevent-unload'(event: Real.Event): void;
}

/** Never called: it compiles only while Electron has these events, with these arguments. */
export function declaredEvents(contents: Real.WebContents, listeners: PageEvents): void {
  contents.on('did-fail-load', listeners['did-fail-load']);
  contents.on('did-navigate', listeners['did-navigate']);
  contents.on('render-process-gone', listeners['render-process-gone']);
  contents.on('will-prevent-unload', listeners['will-prevent-unload']);
}

interface Question extends Real.MessageBoxOptions {
  answer(label: string): void;
}

const atFirst = () => ({
  folder: '',
  proxy: 'DIRECT',
  /** The native dialogs that are open. */
  questions: new Set<Question>(),
  chosenFolders: [] as string[],
  hasUnsavedWork: false,
  hasExited: false,
  /** What the next loads of the engine's page fail with: one of Chromium's errors, or an HTTP status. */
  loadFaults: [] as ('ERR_CONNECTION_RESET' | number)[],
  windows: [] as BrowserWindow[],
});

/** The computer and the person, for a test to set and to look at. */
export const desktop = atFirst();

export function resetDesktop(folder: string): void {
  Object.assign(desktop, atFirst(), { folder });
  app.removeAllListeners();
}

class App extends EventEmitter implements Pick<Real.App, 'isPackaged' | 'getPath' | 'getLocale' | 'quit' | 'exit'> {
  isPackaged = true;
  getPath = (): string => desktop.folder;
  getLocale = (): string => 'en-GB';
  exit = (): void => void Object.assign(desktop, { hasExited: true });
  quit(): void {
    const event = newEvent();
    this.emit('will-quit', event);
    if (!event.defaultPrevented) this.exit();
  }
}
export const app = new App();

class WebContents
  extends EventEmitter
  implements Pick<Real.WebContents, 'getURL' | 'loadURL' | 'setWindowOpenHandler'>
{
  readonly loaded: string[] = [];
  readonly ipc = { handle() {}, on: () => this.ipc as Real.IpcMain } as Pick<Real.IpcMain, 'handle' | 'on'>;
  readonly session = {
    setPermissionCheckHandler() {},
    setPermissionRequestHandler() {},
  } satisfies Partial<Real.Session>;
  setWindowOpenHandler(): void {}
  /** Also after a load has failed, or the renderer has died. */
  getURL = (): string => this.loaded.at(-1) ?? '';

  tell<Name extends keyof PageEvents>(name: Name, ...values: Parameters<PageEvents[Name]>): void {
    this.emit(name, ...values);
  }

  die(reason: Real.RenderProcessGoneDetails['reason']): void {
    this.tell('render-process-gone', newEvent(), { reason, exitCode: 1 });
  }

  async loadURL(url: string): Promise<void> {
    if (desktop.hasUnsavedWork) {
      const event = newEvent();
      this.tell('will-prevent-unload', event);
      if (!event.defaultPrevented) {
        this.tell('did-fail-load', newEvent(), -3, 'ERR_ABORTED', url, true);
        throw new Error('ERR_ABORTED');
      }
    }
    this.loaded.push(url);
    const outcome = (url.startsWith('http') && desktop.loadFaults.shift()) || 200;
    if (typeof outcome === 'number') return this.tell('did-navigate', newEvent(), url, outcome);
    this.tell('did-fail-load', newEvent(), -101, outcome, url, true);
    throw new Error(outcome);
  }
}

export class BrowserWindow implements Pick<Real.BrowserWindow, 'loadURL' | 'isMinimized' | 'isDestroyed' | 'focus'> {
  readonly webContents = new WebContents();
  loadURL = (url: string): Promise<void> => this.webContents.loadURL(url);
  isMinimized = (): boolean => false;
  isDestroyed = (): boolean => false;
  focus(): void {}
  constructor() {
    desktop.windows.push(this);
  }
}

type WindowAndOptions = [Real.MessageBoxOptions] | [Real.BaseWindow, Real.MessageBoxOptions];

export const dialog = {
  showMessageBox(...given: WindowAndOptions): Promise<Real.MessageBoxReturnValue> {
    const options = given.length === 1 ? given[0] : given[1];
    return new Promise((resolve) => {
      const close = (response: number): void => {
        desktop.questions.delete(question);
        resolve({ response, checkboxChecked: false });
      };
      const question = { ...options, answer: (label: string) => close(options.buttons?.indexOf(label) ?? -1) };
      desktop.questions.add(question);
      options.signal?.addEventListener('abort', () => close(options.cancelId ?? 0));
    });
  },
  /** The person stays with their unsaved work. */
  showMessageBoxSync: () => 0,
  showOpenDialog: async () => ({ canceled: desktop.chosenFolders.length === 0, filePaths: desktop.chosenFolders }),
} satisfies Partial<Real.Dialog>;

export const session = { defaultSession: { resolveProxy: async () => desktop.proxy } satisfies Partial<Real.Session> };
export const nativeTheme = { shouldUseDarkColors: false } satisfies Partial<Real.NativeTheme>;
export const Menu = {
  buildFromTemplate: () => ({}) as Real.Menu,
  setApplicationMenu() {},
} satisfies Partial<typeof Real.Menu>;
