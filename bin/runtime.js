// Plain JavaScript, because it must start on a Node too old for the rest of LeafLab.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** better-sqlite3 13 crashes on anything older. */
const OLDEST = { major: 22, minor: 12 };

/** @returns {string} The path of a Node that can run LeafLab, fetched once if this one cannot. */
export function findNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > OLDEST.major || (major === OLDEST.major && minor >= OLDEST.minor)) return process.execPath;

  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'leaflab', 'node-24');
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;

  console.error(`Node ${process.versions.node} is too old for LeafLab; fetching Node 24 into ${prefix}`);
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', 'nodejs=24'];
  if (spawnSync('micromamba', create, { stdio: ['ignore', 2, 2] }).status === 0) return node;

  console.error('Install Node 24 (https://nodejs.org), or micromamba so that LeafLab can fetch it, and try again.');
  console.error('请安装 Node 24（https://nodejs.org），或安装 micromamba 以便自动获取，然后重试。');
  process.exit(1);
}

/**
 * Hands this process's streams, signals and exit status to a script on the given Node.
 * @param {string} node
 * @param {string[]} args
 */
export function handOver(node, args) {
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  const child = spawn(node, args, { stdio: 'inherit', env: { ...env, LEAFLAB_LAUNCHER: String(process.pid) } });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM'])) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
}
