import type { Sighting } from '../../recipes/readInput.ts';
import type { Cube } from '../../vision/cube.ts';
import { measure } from '../../vision/measure.ts';
import { regionOf } from '../../vision/outlines.ts';
import type { Picture } from '../../vision/picture.ts';
import type { Region } from '../../vision/region.ts';
import { readOriginal } from '../../workspace/originals.ts';
import type { Sight } from '../dataset.ts';

/** Loaded at first use, and kept: asking for a module again looks for its file again. */
let decoder: Promise<typeof import('../../vision/decode.ts')> | undefined;

export async function pictureOf(folder: string, { picture }: Sight): Promise<Picture> {
  decoder ??= import('../../vision/decode.ts');
  const { decodePicture } = await decoder;
  return decodePicture(await readOriginal({ folder }, picture));
}

export async function cubeOf(folder: string, { picture }: Sight): Promise<Cube> {
  const { storedCube } = await import('../../workspace/storedCubes.ts');
  return storedCube({ folder }, picture);
}

export const regionIn = (sight: Sight): Region => regionOf(JSON.parse(sight.outline), sight);

/** A stored sample as a sorter would meet it. `model` is the model's scale. */
export function sightingOf(sight: Sight, picture: Picture | undefined, model: number | null): Sighting {
  const region = regionIn(sight);
  const scale = model === null ? null : { picture: sight.mmPerPixel ?? model, model };
  return { picture, region, measurements: measure(region), scale };
}
