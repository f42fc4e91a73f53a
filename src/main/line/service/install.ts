// Registers the sorter with Windows, by Windows's own tools.
import { spawnSync } from 'node:child_process';
import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LabError } from '../../../shared/errors.ts';

/** resources/windows/installer.nsh knows it too. */
export const SERVICE = 'leaflab-sorter';
export const SERVICE_FOLDER = join(process.env.ProgramData ?? '', 'LeafLab', 'sorter');
export const SERVICE_LOG = join(SERVICE_FOLDER, 'sorter.log');

/** By number, since their names depend on Windows's language. Local Service has no more rights than a user. */
const [LOCAL_SERVICE, ADMINISTRATORS] = ['*S-1-5-19', '*S-1-5-32-544'];

const attempt = (tool: string, ...args: string[]): number | null =>
  spawnSync(join(process.env.SystemRoot ?? '', 'System32', `${tool}.exe`), args, { stdio: 'ignore' }).status;

function run(tool: string, ...args: string[]): void {
  const status = attempt(tool, ...args);
  if (status === 0) return;
  const what = `${tool} ${args.slice(0, 2).join(' ')}`;
  throw new LabError(
    `Windows refused "${what}" (error ${status}). Close the Services window, and use a terminal that was opened with "Run as administrator".`,
    `Windows 拒绝执行“${what}”（错误 ${status}）。请关闭“服务”窗口，并在“以管理员身份运行”的终端中重试。`,
  );
}

/** Backslashes before a quote are doubled, as in the root "D:\". A path cannot hold a quote, but a model's name can. */
const quoted = (word: string): string =>
  `"${word.replace(/(\\*)("|$)/g, (_, run, quote) => run + run + (quote && '\\"'))}"`;

/** Stops the service, if there is one, and removes it. Its folder stays. */
export function removeService(): void {
  if (attempt('sc', 'query', SERVICE) !== 0) return;
  attempt('net', 'stop', SERVICE);
  run('sc', 'delete', SERVICE);
}

/**
 * Makes a command line the service, in place of any earlier one. It will start with Windows.
 * @param access The files and folders that the service is given rights to.
 */
export function installService(commandLine: string[], access: { read: string[]; write: string[] }): void {
  // First, so that someone who is no administrator changes nothing.
  removeService();
  const settings = {
    binPath: commandLine.map(quoted).join(' '),
    DisplayName: 'LeafLab sorter',
    start: 'auto',
    obj: 'NT AUTHORITY\\LocalService',
  };
  run('sc', 'create', SERVICE, ...Object.entries(settings).flatMap(([name, value]) => [`${name}=`, value]));

  // The folder holds the token, and ProgramData is open to every user.
  mkdirSync(SERVICE_FOLDER, { recursive: true });
  run('icacls', SERVICE_FOLDER, '/inheritance:r', '/grant', `${ADMINISTRATORS}:(OI)(CI)F`);
  for (const folder of [SERVICE_FOLDER, ...access.write]) {
    mkdirSync(folder, { recursive: true });
    run('icacls', folder, '/grant', `${LOCAL_SERVICE}:(OI)(CI)M`);
  }
  for (const path of access.read) {
    run('icacls', path, '/grant', `${LOCAL_SERVICE}:${statSync(path).isDirectory() ? '(OI)(CI)' : ''}R`);
  }
}

export const startService = (): void => run('net', 'start', SERVICE);
