import { resolve } from 'node:path';
import { LabError } from '../../../../shared/errors.ts';
import { parseInput } from '../../../../shared/validation.ts';
import { siblingModule } from '../../../installation.ts';
import {
  installService,
  removeService,
  SERVICE,
  SERVICE_FOLDER,
  SERVICE_LOG,
  startService,
} from '../../../line/service/install.ts';
import { existingPathSchema } from '../../../workspace/userPath.ts';
import { commandGroup, plainCommand } from '../../context.ts';
import { print, t } from '../../terminal.ts';
import { sorterOptionsSchema, sortingCommand } from './sorter.ts';

interface Options {
  json?: boolean;
}

function assertWindows(): void {
  if (process.platform === 'win32') return;
  throw new LabError(
    'This command is for Windows. On Linux, use resources/leaflab-sorter.service with systemd.',
    '此命令仅适用于 Windows。Linux 上请通过 systemd 使用 resources/leaflab-sorter.service。',
  );
}

async function install(given: Options): Promise<void> {
  assertWindows();
  const options = parseInput(sorterOptionsSchema, given);
  const { isCameraId } = await import('../../../devices/cameras/registry.ts');
  const { loadIdentity } = await import('../../../identity.ts');
  const { readLine } = await import('../../../line/runtime/settings.ts');
  // A fault in these should show here, and not only in the service's log.
  await readLine(options.line, options.calibration);

  // A service starts in a folder of Windows's own.
  const [models, state] = [resolve(options.models), resolve(options.state ?? SERVICE_FOLDER)];
  const [line, calibration] = [options.line, options.calibration].map((path) => path && resolve(path));
  const pictures = isCameraId(options.frames) ? undefined : resolve(existingPathSchema('frames').parse(options.frames));
  const settled = { ...options, models, state, line, calibration, frames: pictures ?? options.frames, quiet: true };
  const flags = Object.entries(settled).flatMap(([name, value]) =>
    value === undefined ? [] : value === true ? `--${name}` : `--${name}=${value}`,
  );
  const [host, cli] = ['../../../line/service/host', '../../index'].map((name) => siblingModule(import.meta.url, name));

  const read = [line, calibration, pictures].filter((path) => path !== undefined);
  installService([process.execPath, host, SERVICE_LOG, cli, 'sorter', ...flags], { read, write: [models, state] });
  const { fingerprint, tokenFile } = await loadIdentity(state);
  startService();
  print(given, { service: SERVICE, fingerprint, tokenFile, log: SERVICE_LOG }, [
    t(
      `The service ${SERVICE} is running, and starts with Windows.`,
      `服务 ${SERVICE} 已启动，并将随 Windows 开机运行。`,
    ),
    t(`Fingerprint ${fingerprint}`, `证书指纹 ${fingerprint}`),
    t(`Token in ${tokenFile}`, `令牌文件 ${tokenFile}`),
    t(`Log in ${SERVICE_LOG}`, `日志文件 ${SERVICE_LOG}`),
  ]);
}

function remove(given: Options): void {
  assertWindows();
  removeService();
  print(given, { service: SERVICE }, [t(`The service ${SERVICE} is removed.`, `服务 ${SERVICE} 已删除。`)]);
}

export const serviceCommand = commandGroup(
  'service',
  t('run the sorter as a Windows service', '以 Windows 服务方式运行分选'),
  [
    sortingCommand('install', t('start it now, and with Windows', '立即启动，并随开机运行')).action(install),
    plainCommand('remove', t('stop it and remove it', '停止并删除服务')).action(remove),
  ],
);
