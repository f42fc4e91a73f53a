// Runs `leaflab sorter` on full-size frames while models are pushed to it, and fails unless its memory stays flat.
//   node bench/soak.ts [--minutes 10] [--fps 10]
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { shippedFile } from '../src/main/installation.ts';
import { runtimeStatus } from '../src/main/line/installedVersion.ts';
import type { Status } from '../src/main/line/runtime/status.ts';
import type { TransportAccess } from '../src/main/line/transports/registry.ts';
import { encodePicture } from '../src/main/vision/encode.ts';
import { projectNamed, setEjection } from '../src/main/workspace/projects.ts';
import { Workspace } from '../src/main/workspace/workspace.ts';
import { percentile } from '../src/shared/percentiles.ts';
import { sorterFrame } from './frames.ts';
import { accessFrom, BELT_LINE, demoBundle } from './sorting.ts';

const SAMPLES = 100;
const SWAPS = 10;
/** Of the last quarter's median over the second's; the first quarter is left to warming up. */
const MOST_GROWTH = 0.1;
const CLI = shippedFile('src/main/cli/index.ts');

const { values: options } = parseArgs({
  options: { minutes: { type: 'string', default: '10' }, fps: { type: 'string', default: '10' } },
});
const scratch = await mkdtemp(join(tmpdir(), 'leaflab-soak-'));
const [models, frames, state, lineFile] = ['models', 'frames', 'state', 'line.json'].map((name) => join(scratch, name));
const demo = await demoBundle(scratch);

async function pushWith(threshold: number): Promise<void> {
  const workspace = new Workspace(demo.workspace);
  setEjection(workspace, projectNamed(workspace, demo.project).id, { threshold });
  workspace.close();
  await promisify(execFile)(process.execPath, [CLI, 'push', '-w', demo.workspace, '-p', demo.project, '--to', models]);
}

async function watch(access: TransportAccess): Promise<Status[]> {
  const [start, statuses] = [Date.now(), [] as Status[]];
  for (let sample = 1; sample <= SAMPLES; sample++) {
    await delay(Math.max(0, start + (sample * Number(options.minutes) * 60_000) / SAMPLES - Date.now()));
    statuses.push(await runtimeStatus(access));
    if (sample % (SAMPLES / SWAPS) === 1) await pushWith(0.4 + sample / SAMPLES / 5);
  }
  return statuses;
}

await mkdir(frames);
for (const seed of [0, 1, 2, 3])
  await writeFile(join(frames, `${seed}.jpg`), await encodePicture(sorterFrame(seed), 'jpeg'));
// Nearly every frame then has a doubtful piece, so the store on disk fills and has to make room.
await writeFile(lineFile, JSON.stringify({ ...BELT_LINE, doubtBelow: 1 }));
await pushWith(0.4);
const flags = ['--models', models, '--frames', frames, '--line', lineFile, '--state', state, '--fps', options.fps];
const env = { ...process.env, LEAFLAB_LANG: 'en' };
const sorter = spawn(process.execPath, [CLI, 'sorter', ...flags, '--loop', '--port', '0'], { env, stdio: 'pipe' });
const ended = once(sorter, 'exit');
sorter.stdout.resume();
try {
  const statuses = await watch(await accessFrom(sorter.stderr));
  const quarters = [0, 1, 2, 3].map((quarter) => {
    const part = statuses.slice((quarter * SAMPLES) / 4, ((quarter + 1) * SAMPLES) / 4);
    return Math.round(
      percentile(
        part.map(({ memoryBytes }) => memoryBytes),
        0.5,
      ) /
        2 ** 20,
    );
  });
  const { counts, running, latencyMs, doubtful } = statuses[SAMPLES - 1];
  const flat = quarters[3] <= (1 + MOST_GROWTH) * quarters[1];
  console.log(
    JSON.stringify(
      { ...options, flat, memoryMbByQuarter: quarters, versions: running?.version, ...counts, latencyMs, doubtful },
      null,
      2,
    ),
  );
  if (!flat || counts.dropped > 0) process.exitCode = 1;
} finally {
  sorter.kill();
  await ended;
  await rm(scratch, { recursive: true, force: true });
}
