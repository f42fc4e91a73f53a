// A freshly installed Windows PC, simulated by Wine, with the engine as the installer lays it out.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, cpSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stageEngine, stageWindowsLibraries } from '../../scripts/staging.ts';
import { hashOf } from '../../src/main/hash.ts';
import { shippedFile, userFolders } from '../../src/main/installation.ts';
import { scratchFolder } from '../support/scratch.ts';

export const COMPILER = 'x86_64-w64-mingw32-gcc';
export const INSTALLED = 'C:\\Program Files\\叶片 LeafLab';
export const ENGINE = `${INSTALLED}\\resources\\engine`;
export const LEAFLAB = [`${ENGINE}\\runtime\\node.exe`, `${ENGINE}\\dist\\main\\cli\\index.js`];

/** Wine has its own Visual C++ runtime, which would hide a library that is not shipped. */
const NATIVE_ONLY = 'msvcp140,msvcp140_1,msvcp140_2,msvcp140_atomic_wait,vcruntime140,vcruntime140_1';
/** Wine would offer to download .NET and a browser, and write to the user's menus. */
const DISABLED = 'mscoree,mshtml,winemenubuilder.exe';

const run = (program: string, args: string[], options = {}) =>
  execFileSync(program, args, { stdio: ['ignore', 2, 2], ...options });

/** Node and the Visual C++ runtime for Windows, in one folder. */
function fetchRuntime() {
  const folder = join(userFolders.cache, 'windows', 'runtime');
  const create = ['create', '--yes', '--quiet', '--prefix', folder, '--channel', 'conda-forge', '--platform', 'win-64'];
  if (!existsSync(join(folder, 'node.exe')))
    run('micromamba', [...create, '--no-deps', 'nodejs>=22.12', 'vc14_runtime']);
  return folder;
}

function fetchPackages() {
  const folder = join(userFolders.cache, 'windows', 'packages');
  const [stamp, wanted] = [join(folder, 'installed.txt'), hashOf(readFileSync('package-lock.json'))];
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return folder;
  for (const file of ['package.json', 'package-lock.json', '.npmrc']) cpSync(file, join(folder, file));
  const options = ['--omit=dev', '--os=win32', '--cpu=x64', '--prefer-offline', '--loglevel=error'];
  run('npm', ['ci', '--prefix', folder, ...options]);
  writeFileSync(stamp, wanted);
  return folder;
}

export class Pc {
  readonly #folder = scratchFolder();
  readonly #env = {
    PATH: process.env.PATH,
    HOME: this.#folder,
    LANG: 'C.UTF-8',
    LEAFLAB_LANG: 'en',
    WINEPREFIX: join(this.#folder, 'prefix'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: `${NATIVE_ONLY}=n;${DISABLED}=`,
  };
  #started = 0;

  /** Where a path on its drive C: lies for us. */
  local(path: string) {
    return join(this.#env.WINEPREFIX, 'drive_c', ...path.split('\\').slice(1));
  }

  async install() {
    mkdirSync(this.#env.WINEPREFIX);
    // Otherwise Wine shuts down, with its services, whenever no program runs. The limit is for a run that is killed.
    run('wineserver', ['--persistent=600'], { env: this.#env, stdio: 'ignore' });
    // The first program that runs makes the PC.
    const booted = this.run('winecfg', '-v', 'win10');
    const [runtime, installed] = [fetchRuntime(), fetchPackages()];
    await booted;
    const library = this.local('C:\\windows\\system32\\bcryptprimitives.dll');
    if (!existsSync(library)) run(COMPILER, ['-shared', '-o', library, shippedFile('test/windows/bcryptprimitives.c')]);

    const engine = this.local(ENGINE);
    stageEngine(engine, { platform: 'win32', arch: 'x64', installed });
    cpSync(join(runtime, 'node.exe'), join(engine, 'runtime', 'node.exe'));
    stageWindowsLibraries(engine, runtime);
  }

  /** Output goes to files, since Node for Windows cannot write to a pipe of Linux's. */
  start(...commandLine: string[]) {
    const files = ['out', 'err'].map((kind) => join(this.#folder, `${this.#started++}.${kind}`));
    const descriptors = files.map((file) => openSync(file, 'w'));
    const child = spawn('wine', commandLine, { env: this.#env, cwd: this.#folder, stdio: ['ignore', ...descriptors] });
    descriptors.forEach(closeSync);
    const [stdout, stderr] = files.map((file) => () => readFileSync(file, 'utf8'));
    return { child, stdout, stderr, ended: once(child, 'exit').then(([code]) => code) };
  }

  /** The output of a program that must succeed. */
  async run(...commandLine: string[]) {
    const { ended, stdout, stderr } = this.start(...commandLine);
    const code = await ended;
    if (code !== 0) throw new Error(`${commandLine.join(' ')} ended with ${code}:\n${stdout()}${stderr()}`);
    return stdout();
  }

  async leaflab(...args: string[]) {
    return JSON.parse(await this.run(...LEAFLAB, ...args, '--json'));
  }

  /** Ends every process of this PC, and no other. */
  switchOff() {
    for (const option of ['--kill', '--wait']) spawnSync('wineserver', [option], { env: this.#env });
  }
}
