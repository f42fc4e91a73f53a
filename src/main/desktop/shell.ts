import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app } from 'electron';
import { DEFAULT_WORKSPACE } from '../installation.ts';
import { log } from '../log.ts';
import { samePath } from '../paths.ts';
import { systemLanguage, t } from './locale.ts';
import { installMenu } from './menu.ts';
import { systemProxy } from './proxy.ts';
import { type Answer, questionsIn } from './questions.ts';
import { type EngineLaunch, keepEngine, type SupervisedEngine } from './supervisor.ts';
import { choosePath, createWindow, leavePage } from './window.ts';

/** An installer ships Node beside the engine; in a checkout, `npm start` names the one that it found. */
function enginePaths(): Pick<EngineLaunch, 'node' | 'entry'> {
  const root = app.isPackaged ? join(process.resourcesPath, 'engine') : app.getAppPath();
  const bundled = join(root, 'runtime', process.platform === 'win32' ? 'node.exe' : 'node');
  return {
    node: app.isPackaged ? bundled : (process.env.LEAFLAB_NODE ?? 'node'),
    entry: join(root, 'dist/main/cli/index.js'),
  };
}

/** The folder of `-w`. In an installed app, arguments begin straight after the program, with no script's name between. */
export function workspaceArgument(): string | undefined {
  const options = { workspace: { type: 'string', short: 'w' } } as const;
  const { workspace } = parseArgs({ args: process.argv.slice(1), strict: false, options }).values;
  return typeof workspace === 'string' ? resolve(workspace) : undefined;
}

/** Keeps one window showing one workspace's engine, until the user quits. */
export async function runShell(): Promise<void> {
  const memory = join(app.getPath('userData'), 'last-workspace.txt');
  const remembered = existsSync(memory) ? readFileSync(memory, 'utf8') : '';
  let workspace = workspaceArgument() ?? (remembered || DEFAULT_WORKSPACE);
  let engine: SupervisedEngine | undefined;
  /** Aborted once the engine that runs, or is starting, is no longer wanted. */
  let wanted = new AbortController();
  let engineEnded: Promise<unknown> = Promise.resolve();
  let isPageLost = false;

  const window = createWindow({
    engineOrigin: () => engine?.origin,
    onOpenWorkspace: () => void openAnother(),
    onPageLost: (cause) => void recoverPage(cause),
  });
  const ask = questionsIn(window);
  const waysOut: Answer[] = [
    [t('Open another workspace…', '打开其他工作区…'), openAnother],
    [t('Quit', '退出'), quit],
  ];

  function stopEngine(): Promise<unknown> {
    engine = undefined;
    wanted.abort();
    return engineEnded;
  }

  /** A page of the engine's origin reconnects by itself, and keeps its unsaved work. */
  async function showEngine(): Promise<void> {
    if (!engine || (!isPageLost && window.webContents.getURL().startsWith(`${engine.origin}/`))) return;
    isPageLost = false;
    // The load also fails if the person stays with a page's unsaved work. Other failures come to `onPageLost`.
    await window.loadURL(engine.link).catch(log);
  }

  async function open(): Promise<void> {
    const stopped = stopEngine();
    wanted = new AbortController();
    const { signal } = wanted;
    const unwanted = once(signal, 'abort');
    const existing = samePath(workspace, remembered);
    const launch = { ...enginePaths(), workspace, existing, language: systemLanguage(), signal };
    const starting = Promise.all([systemProxy(), stopped]).then(([env]) =>
      keepEngine({ ...launch, env, onSlow: offerToWait, onCrash: recoverEngine }, showEngine),
    );
    engineEnded = starting.then((started) => unwanted.then(started.stop), log);

    const started = await starting.catch((error: Error) => error);
    if (signal.aborted) return;
    if (started instanceof Error) return recoverEngine(started.message);
    engine = started;
    writeFileSync(memory, workspace);
    await showEngine();
  }

  /** @param chosen Undefined if the person thought better of it. */
  async function switchTo(chosen: string | undefined): Promise<void> {
    if (chosen && !samePath(chosen, workspace) && (await leavePage(window))) workspace = chosen;
    else if (!wanted.signal.aborted) return showEngine();
    await open();
  }

  async function openAnother(): Promise<void> {
    await switchTo(await choosePath(window, 'folder', workspace));
  }

  /** Only a person can tell a hang from the upgrade of a large workspace. */
  function offerToWait(untilStarted: AbortSignal): Promise<void> {
    const message = t('LeafLab is taking long to start.', 'LeafLab 启动时间较长。');
    const detail = t(
      `${workspace} may be on a slow or disconnected drive, or is being upgraded. Giving up loses nothing.`,
      `${workspace} 所在的磁盘可能较慢或已断开，也可能正在升级工作区。中止启动不会丢失数据。`,
    );
    const answers: Answer[] = [[t('Keep waiting', '继续等待'), () => {}], [t('Try again', '重试'), open], ...waysOut];
    return ask({ type: 'warning', message, detail, cancelId: 0, signal: untilStarted }, answers);
  }

  async function recoverEngine(detail: string): Promise<void> {
    await stopEngine();
    const message = t(
      'LeafLab’s engine has stopped. Everything that was saved is intact.',
      'LeafLab 后台程序已停止。已保存的内容均完好。',
    );
    await ask({ type: 'error', message, detail, cancelId: 2 }, [[t('Try again', '重试'), open], ...waysOut]);
  }

  /** The engine is left alone, so that a training goes on. */
  async function recoverPage(detail: string): Promise<void> {
    log('The page was lost:', detail);
    isPageLost = true;
    // Without an engine, its own question stands or is to come.
    if (!engine) return;
    const message = t(
      'LeafLab’s window could not be shown. Everything that was saved is intact.',
      'LeafLab 界面无法显示。已保存的内容均完好。',
    );
    await ask({ type: 'error', message, detail, cancelId: 0 }, [[t('Reload', '重新加载'), showEngine], ...waysOut]);
  }

  /** Staying with unsaved work needs an engine to save it to. */
  async function quit(): Promise<void> {
    if (await leavePage(window)) app.quit();
    else await switchTo(undefined);
  }

  installMenu(() => void openAnother());
  app.on('second-instance', (_event, _arguments, _folder, handed) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    const { workspace: chosen } = handed as { workspace?: string };
    if (chosen) void switchTo(chosen);
  });
  app.on('window-all-closed', () => app.quit());
  // Only after the window has closed, so a page that objects still has its engine.
  app.on('will-quit', (event) => {
    event.preventDefault();
    void stopEngine().then(() => app.exit());
  });
  await Promise.all([leavePage(window), open()]);
}
