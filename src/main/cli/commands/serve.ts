import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Option } from 'commander';
import { z } from 'zod';
import { EVERY_NETWORK, LAB_PORT } from '../../../shared/session.ts';
import { parseInput } from '../../../shared/validation.ts';
import { DEFAULT_WORKSPACE } from '../../installation.ts';
import { newSecret } from '../../secret.ts';
import { plainCommand, type WorkspaceOptions } from '../context.ts';
import { t } from '../terminal.ts';

interface ServeOptions extends WorkspaceOptions {
  port: number;
  /** The address to share at. */
  lab?: string;
  labPort: number;
  supervised?: boolean;
  /** The desktop shell remembers a workspace there. */
  existing?: boolean;
}

export const serveCommand = plainCommand(
  'serve',
  t('serve the app to a browser on this computer, or to the lab', '在本机浏览器中使用应用，或共享给实验室'),
)
  .option('-w, --workspace <folder>', t('the workspace', '工作区'), DEFAULT_WORKSPACE)
  .option('--port <number>', t('0 takes the last one, or any free one', '0 表示上次的端口或任一空闲端口'), parsePort, 0)
  .addOption(
    new Option(
      '--lab [address]',
      t(
        'share with other computers, on every network or at this address',
        '共享给其他电脑：在所有网络上，或仅在此地址',
      ),
    ).preset(EVERY_NETWORK),
  )
  .option('--lab-port <number>', t('the port to share at', '共享所用的端口'), parsePort, LAB_PORT)
  .addOption(new Option('--supervised').hideHelp())
  .addOption(new Option('--existing').hideHelp())
  .action(serve);

function parsePort(value: string): number {
  return parseInput(z.object({ port: z.coerce.number().int().min(0).max(65535) }), { port: value }).port;
}

async function serve(options: ServeOptions): Promise<void> {
  const { startEngine } = await import('../../api/engine.ts');
  const endings: Promise<unknown>[] = ['SIGINT', 'SIGTERM', 'SIGHUP'].map((signal) => once(process, signal));

  let ticket = newSecret();
  if (options.supervised) {
    // The desktop shell sends its ticket where no other user can read it, and our life ends with its pipe.
    const shell = createInterface(process.stdin);
    endings.push(once(shell, 'close'));
    [ticket] = await once(shell, 'line');
    // The pipe alone must not keep an engine that failed to start.
    process.stdin.unref();
  }

  const link = (): string => `${engine.origin}/?ticket=${ticket}`;
  const engine = await startEngine({
    folder: options.workspace,
    create: !options.existing,
    port: options.port,
    lab: options.lab === undefined ? undefined : { address: options.lab, port: options.labPort },
    redeem(offered) {
      if (offered !== ticket) return false;
      ticket = newSecret();
      if (!options.supervised) console.error(t(`For another browser: ${link()}`, `在另一浏览器中打开：${link()}`));
      return true;
    },
  });
  const { urls, fingerprint, fault } = engine.sharing;
  for (const words of [engine.fault, fault]) if (words) console.error(t(words));
  const lines = [t(`LeafLab is at ${link()}`, `LeafLab 地址：${link()}`)];
  if (fingerprint) {
    lines.push(
      t(`Other computers open ${urls.join(' or ')}`, `其他电脑请打开 ${urls.join(' 或 ')}`),
      t(`The certificate's SHA-256 fingerprint is ${fingerprint}`, `证书的 SHA-256 指纹：${fingerprint}`),
    );
  }
  if (options.supervised) console.log(JSON.stringify({ origin: engine.origin }));
  else
    console.log(
      options.json ? JSON.stringify({ url: link(), lab: fingerprint && { urls, fingerprint } }) : lines.join('\n'),
    );

  await Promise.race(endings);
  await engine.close();
  process.exit(0);
}
