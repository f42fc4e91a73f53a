// One lap of the job `cube`, in a process of its own so that its peak of memory is the work's alone.
import '../src/main/compileCache.ts';
import { existsSync, readFileSync } from 'node:fs';
import { cubeComponents } from '../src/main/cubes/components.ts';
import { findCubeFiles } from '../src/main/cubes/find.ts';
import { openCube } from '../src/main/cubes/open.ts';
import { openSession } from '../src/main/graph/session.ts';
import { bandExtractor, colourAt, joined, textureAt } from '../src/main/recipes/hyperspectral/bandFeatures.ts';
import { keyBands, leading } from '../src/main/recipes/hyperspectral/keyBands.ts';
import { type BandsInput, readBands } from '../src/main/recipes/hyperspectral/readBands.ts';
import { colourBands, latticeOver } from '../src/main/vision/cube.ts';
import { pick } from '../src/shared/vector.ts';
import { timed } from './job.ts';

export interface CubeAnswer {
  explained: number[];
  key: number[];
  features: number[];
  /** Null where the system does not tell. */
  peakMegabytes: number | null;
}

/** Node's own maxRSS starts from the parent's. */
function peakMegabytes(): number | null {
  const status = '/proc/self/status';
  return existsSync(status) ? Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))?.[1]) / 1024 : null;
}

async function analyse(path: string): Promise<CubeAnswer> {
  const files = await findCubeFiles(path);
  const cube = await openCube(files);
  const { wavelengths, numbered, quantity } = cube;
  const components = leading(await cubeComponents(files, [...wavelengths.keys()], latticeOver(cube), 5));
  const key = pick(wavelengths, keyBands(components, 3));
  const set = joined([
    ...key.map((wavelength) => textureAt(wavelength)),
    colourAt(pick(wavelengths, colourBands(cube))),
  ]);
  const input: BandsInput = { kind: 'bands', side: 200, wavelengths: set.wavelengths, numbered, quantity };
  const session = await openSession(bandExtractor(set, input).model, { threads: 1 });
  const bands = { data: readBands(input, cube), dims: [1, set.wavelengths.length, input.side, input.side] };
  const features = [...(await session.run({ bands }).finally(session.close)).features.data];
  return { explained: components.explained, key, features, peakMegabytes: peakMegabytes() };
}

// The peer's imports are not timed either.
await import('onnxruntime-node');
console.log(JSON.stringify(await timed(() => analyse(process.argv[2]))));
