// Builds this system's installer into release/. Arguments go to electron-builder.
import './build.ts';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import sharp from 'sharp';
import { stageEngine, stageWindowsLibraries } from './staging.ts';
import { step } from './step.ts';

const ENGINE = 'release/stage/engine';
const RUNTIME = join(ENGINE, 'runtime');
const CAMERA_DRIVERS = { 'release/aravis': 'scripts/collect-aravis.sh', 'release/ffmpeg': 'scripts/build-ffmpeg.sh' };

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

function stageCameraDrivers(): void {
  for (const [folder, script] of Object.entries(CAMERA_DRIVERS)) {
    if (!existsSync(folder)) throw new Error(`${folder} is missing. Run ${script} first.`);
    cpSync(folder, RUNTIME, { recursive: true });
  }
}

/** A deb must name a home page. That of a build by the workflow is its repository; any other names the installed README. */
function homepage(): string {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  return server && repository ? `${server}/${repository}` : 'file:///opt/LeafLab/resources/README.md';
}

stageEngine(ENGINE);
mkdirSync(RUNTIME);
stageNode();
if (process.platform === 'win32') {
  stageCameraDrivers();
  stageWindowsLibraries(ENGINE, join(process.env.SystemRoot ?? '', 'System32'));
}
await sharp('resources/icon.svg', { density: 1152 }).toFile('release/stage/icon.png');
step(`electron-builder --publish never -c.extraMetadata.homepage=${homepage()} ${process.argv.slice(2).join(' ')}`);
