// Independent servers on loopback, each with its own keys and files in a scratch folder.
import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import ssh2 from 'ssh2';
import { loadIdentity } from '../../src/main/identity.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { parseAddress } from '../../src/main/line/transports/address.ts';
import type { Credentials } from '../../src/main/line/transports/transport.ts';
import { findProgram, lacks, lacksProgram, lacksPython } from '../support/needs.ts';
import { scratchFolder } from '../support/scratch.ts';

const DEBIAN_PYTHON = '/usr/bin/python3';
const NSS_WRAPPER = 'libnss_wrapper.so';
export const PASSWORD = 'a pass:word@for/tests';

export const lacksSsh = () =>
  lacksProgram('sshd') ||
  lacks('libnss-wrapper', spawnSync('/bin/true', { env: { LD_PRELOAD: NSS_WRAPPER } }).stderr.length === 0);
export const lacksFtp = () => lacksPython('pyftpdlib, OpenSSL', DEBIAN_PYTHON);

/** `folder` is where the models land on this disk. */
export function sorterAt(location: string, folder: string, credentials: Credentials, stop: () => unknown = () => {}) {
  return { location, folder, credentials, address: parseAddress(location).address, stop };
}
export type TestSorter = ReturnType<typeof sorterAt>;

async function end(child: ChildProcess) {
  const ended = once(child, 'exit');
  child.kill();
  await ended;
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/**
 * OpenSSH, unprivileged, with a user list of its own through nss_wrapper, so that no account of the system is touched.
 * With `largestFile`, in bytes, longer writes fail as they do on a full disk.
 */
export async function startSsh({ largestFile = Number.MAX_SAFE_INTEGER, passphrase = '' } = {}) {
  const { uid, gid } = userInfo().uid === 0 ? { uid: 60_123, gid: 60_123 } : userInfo();
  const home = mkdtempSync(join(tmpdir(), 'leaflab-sshd-'));
  const at = (name: string) => join(home, name);
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', at('host')]);
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-f', at('user')]);
  const port = await freePort();
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${at('host')}`,
    `AuthorizedKeysFile ${at('user.pub')}`,
    'PidFile none',
    'StrictModes no',
    'KbdInteractiveAuthentication no',
    'DisableForwarding yes',
    'MaxStartups 100',
    'Subsystem sftp internal-sftp',
    'ForceCommand internal-sftp',
  ];
  writeFileSync(at('config'), settings.join('\n'));
  const hash = String(execFileSync('openssl', ['passwd', '-6', '-stdin'], { input: PASSWORD })).trim();
  writeFileSync(at('passwd'), `line:${hash}:${uid}:${gid}::${home}:/bin/sh\n`);
  writeFileSync(at('group'), `line:x:${gid}:\n`);
  const env = {
    PATH: process.env.PATH,
    LD_PRELOAD: NSS_WRAPPER,
    NSS_WRAPPER_PASSWD: at('passwd'),
    NSS_WRAPPER_GROUP: at('group'),
  };
  for (const name of ['', ...readdirSync(home)]) chownSync(at(name), uid, gid);
  const command = [`--fsize=${largestFile}`, findProgram('sshd') as string, '-D', '-e', '-f', at('config')];
  const sshd = spawn('prlimit', command, { uid, gid, env, stdio: ['ignore', 'ignore', 'pipe'] });
  const [greeting] = await once(createInterface(sshd.stderr), 'line');
  if (!greeting.includes('listening')) throw new Error(greeting);

  const fingerprint = String(execFileSync('ssh-keygen', ['-l', '-f', at('host.pub')])).split(' ')[1];
  const credentials = { fingerprint, keyFile: at('user'), secret: passphrase || undefined };
  return sorterAt(`sftp://line@127.0.0.1:${port}${at('models')}`, at('models'), credentials, async () => {
    await end(sshd);
    rmSync(home, { recursive: true });
  });
}

/** Takes the password only as the answer to a prompt, and holds no files. OpenSSH would need PAM, and so root, for that. */
export async function startPromptingSsh() {
  const hostKey = join(scratchFolder(), 'host');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', hostKey]);
  const server = new ssh2.Server({ hostKeys: [readFileSync(hostKey)] }, (client) => {
    client.on('error', () => {});
    client.on('authentication', (login) => {
      if (login.method !== 'keyboard-interactive') return login.reject(['keyboard-interactive']);
      // As PAM does, it ends with a round of no prompts, and asks again after a wrong answer.
      const ask = (): void =>
        login.prompt({ prompt: 'Password: ', echo: false }, (answers) =>
          answers[0] === PASSWORD ? login.prompt([], () => login.accept()) : Array.isArray(answers) && ask(),
        );
      ask();
    });
    client.on('session', (accept) => accept().on('sftp', (open) => open()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const fingerprint = String(execFileSync('ssh-keygen', ['-l', '-f', `${hostKey}.pub`])).split(' ')[1];
  const location = `sftp://line@127.0.0.1:${(server.address() as AddressInfo).port}/models`;
  return sorterAt(location, '', { fingerprint, secret: PASSWORD }, () => server.close());
}

/** pyftpdlib. `fail` makes its disk full or has it cut uploads, until the function that it returns is called. */
export async function startFtp(transport: 'ftp' | 'ftps') {
  const scratch = scratchFolder();
  const { key, cert } = await loadIdentity(scratch);
  const [root, pem] = ['root', 'both.pem'].map((name) => join(scratch, name));
  mkdirSync(root);
  writeFileSync(pem, key + cert);
  const args = [shippedFile('test/reference/ftp_server.py'), root, PASSWORD, ...(transport === 'ftps' ? [pem] : [])];
  const server = spawn(DEBIAN_PYTHON, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  const [port] = await once(createInterface(server.stdout), 'line');
  const fingerprint = new X509Certificate(readFileSync(join(scratch, 'certificate.pem'))).fingerprint256;
  const credentials = { secret: PASSWORD, ...(transport === 'ftps' ? { fingerprint } : { allowPlain: true }) };
  return {
    ...sorterAt(`${transport}://line@127.0.0.1:${port}/models`, join(root, 'models'), credentials, () => end(server)),
    fail(fault: 'full' | 'cut') {
      writeFileSync(join(root, fault), '');
      return () => rmSync(join(root, fault));
    },
  };
}

/** A cable to `sorter` that breaks once so many bytes have passed, either way, on one connection. */
export async function unreliableCable(sorter: TestSorter) {
  const cable = { breaksAfter: Infinity, passed: 0 };
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: sorter.address.port, host: '127.0.0.1', noDelay: true });
    cable.passed = 0;
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on('error', () => {}).on('close', () => to.end());
      from.on('data', (bytes: Buffer) => {
        const room = cable.breaksAfter - cable.passed;
        cable.passed += bytes.length;
        to.write(bytes.subarray(0, Math.max(0, room)));
        if (bytes.length > room) from.destroy();
      });
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const location = sorter.location.replace(`:${sorter.address.port}`, `:${(server.address() as AddressInfo).port}`);
  const stop = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return Object.assign(cable, sorterAt(location, sorter.folder, sorter.credentials, stop));
}
