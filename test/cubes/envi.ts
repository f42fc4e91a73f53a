import { join } from 'node:path';
import { findCubeFiles } from '../../src/main/cubes/find.ts';
import { openCube } from '../../src/main/cubes/open.ts';
import { latticeOver } from '../../src/main/vision/cube.ts';

export function header(fields: Record<string, unknown> = {}) {
  const all = { samples: 2, lines: 1, bands: 2, 'data type': 4, interleave: 'bsq', ...fields };
  return [
    'ENVI',
    ...Object.entries(all).flatMap(([name, value]) => (value === undefined ? [] : `${name} = ${value}`)),
  ].join('\r\n');
}

/** A header and its data, for `folderOf`. By default two pixels in two bands. */
export function envi(name: string, values: number[] | Uint16Array, fields = {}) {
  const stored = Array.isArray(values) ? Float32Array.from(values) : values;
  return {
    [`${name}.hdr`]: header({ 'data type': Array.isArray(values) ? 4 : 12, ...fields }),
    [`${name}.raw`]: new Uint8Array(stored.buffer),
  };
}

export const cubeAt = async (...path: string[]) => openCube(await findCubeFiles(join(...path)));

export const valuesOf = (cube) => cube.read([...cube.wavelengths.keys()], latticeOver(cube));
