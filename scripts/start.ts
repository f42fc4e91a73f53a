import './build.ts';
import { spawnSync } from 'node:child_process';
import { t } from '../src/main/cli/terminal.ts';
import { electronBinary, hasDisplay } from './electron.ts';

const DOWNLOAD_TIMEOUT_MS = 180_000;
const args = process.argv.slice(2);

/** @returns Why the desktop window could not open, or nothing once the user has closed it. */
function runDesktop(): string | undefined {
  if (!hasDisplay()) return t('There is no display', '没有显示器');
  if (!electronBinary()) {
    console.error(t('Fetching Electron…', '正在获取 Electron…'));
    spawnSync(process.execPath, ['node_modules/electron/install.js'], { timeout: DOWNLOAD_TIMEOUT_MS });
  }
  const binary = electronBinary();
  if (!binary) return t('There is no Electron binary', '没有 Electron 程序');
  const { NODE_OPTIONS, ...env } = process.env;
  const { status, signal } = spawnSync(binary, ['.', ...args], {
    stdio: 'inherit',
    env: { ...env, LEAFLAB_NODE: process.execPath },
  });
  return status === 0 || signal === 'SIGINT' ? undefined : t('Electron could not start', 'Electron 无法启动');
}

const obstacle = runDesktop();
if (obstacle) {
  console.log(t(`${obstacle}, so the same app is served for a browser.`, `${obstacle}，改为在浏览器中提供同一应用。`));
  process.argv.splice(2, 0, 'serve');
  await import(new URL('../bin/leaflab.js', import.meta.url).href);
}
