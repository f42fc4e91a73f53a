// Builds this system's installer into release/. Arguments go to electron-builder.
import './build.ts';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import sharp from 'sharp';
import { stageEngine } from './staging.ts';
import { step } from './step.ts';

const ENGINE = 'release/stage/engine';
const RUNTIME = join(ENGINE, 'runtime');

function stageNode(): void {
  const node = join(RUNTIME, basename(process.execPath));
  cpSync(process.execPath, node);
  if (spawnSync(node, ['--version']).status !== 0) {
    throw new Error('This Node depends on libraries beside it. Build installers with Node 24 from nodejs.org.');
  }
  const home = dirname(process.execPath);
  const licence = [join(home, 'LICENSE'), join(home, '..', 'LICENSE')].find(existsSync);
  if (licence) cpSync(licence, join(RUNTIME, 'licenses', 'node.txt'));
}

/** Windows looks for libraries beside node.exe first. */
function stageWindowsLibraries(): void {
  // ONNX Runtime needs the Visual C++ runtime, which a fresh Windows lacks.
  for (const name of ['msvcp140', 'msvcp140_1', 'vcruntime140', 'vcruntime140_1']) {
    cpSync(join(process.env.SystemRoot ?? '', 'System32', `${name}.dll`), join(RUNTIME, `${name}.dll`));
  }
  if (!existsSync('release/aravis')) throw new Error('Run scripts/collect-aravis.sh in an MSYS2 UCRT64 shell first.');
  cpSync('release/aravis', RUNTIME, { recursive: true });
}

stageEngine(ENGINE);
mkdirSync(RUNTIME);
stageNode();
if (process.platform === 'win32') stageWindowsLibraries();
await sharp('resources/icon.svg', { density: 1152 }).toFile('release/stage/icon.png');
step(['electron-builder --publish never', ...process.argv.slice(2)].join(' '));
