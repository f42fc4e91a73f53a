import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { app, dialog } from 'electron';
import { DEFAULT_WORKSPACE } from '../installation.ts';
import { systemLanguage, t } from './locale.ts';
import { installMenu } from './menu.ts';
import { type EngineLaunch, type SupervisedEngine, superviseEngine } from './supervisor.ts';
import { choosePath, createWindow } from './window.ts';

/** An installer ships Node beside the engine; in a checkout, `npm start` names the one that it found. */
function enginePaths(): Pick<EngineLaunch, 'node' | 'entry'> {
  const root = app.isPackaged ? join(process.resourcesPath, 'engine') : app.getAppPath();
  const bundled = join(root, 'runtime', process.platform === 'win32' ? 'node.exe' : 'node');
  return {
    node: app.isPackaged ? bundled : (process.env.LEAFLAB_NODE ?? 'node'),
    entry: join(root, 'dist/main/cli/index.js'),
  };
}

/** Keeps one window showing one workspace's engine, until the user quits. */
export async function runShell(): Promise<void> {
  const memory = join(app.getPath('userData'), 'last-workspace.txt');
  const { values } = parseArgs({ strict: false, options: { workspace: { type: 'string', short: 'w' } } });
  const remembered = existsSync(memory) ? readFileSync(memory, 'utf8') : DEFAULT_WORKSPACE;
  let workspace = typeof values.workspace === 'string' ? resolve(values.workspace) : remembered;
  let engine: SupervisedEngine | undefined;
  const window = createWindow(() => engine?.origin);

  async function stopEngine(): Promise<void> {
    const running = engine;
    engine = undefined;
    await running?.stop();
  }

  async function open(): Promise<void> {
    await stopEngine();
    try {
      engine = await superviseEngine({ ...enginePaths(), workspace, language: systemLanguage(), onCrash: recover });
    } catch (error) {
      return recover((error as Error).message);
    }
    await window.loadURL(engine.link);
    writeFileSync(memory, workspace);
  }

  async function openAnother(): Promise<void> {
    const chosen = await choosePath(window, 'folder', workspace);
    workspace = chosen ?? workspace;
    if (chosen || !engine) await open();
  }

  async function recover(detail: string): Promise<void> {
    await stopEngine();
    const { response } = await dialog.showMessageBox(window, {
      type: 'error',
      message: t(
        'LeafLab’s engine has stopped. Everything that was saved is intact.',
        'LeafLab 引擎已停止。已保存的内容均完好。',
      ),
      detail,
      buttons: [t('Try again', '重试'), t('Open another workspace…', '打开其他工作区…'), t('Quit', '退出')],
      cancelId: 2,
    });
    await [open, openAnother, () => app.quit()][response]();
  }

  installMenu(() => void openAnother());
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  app.on('window-all-closed', () => app.quit());
  app.on('will-quit', (event) => {
    event.preventDefault();
    void stopEngine().then(() => app.exit());
  });
  await open();
}
