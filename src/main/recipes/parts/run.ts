import { range } from '../../../shared/vector.ts';
import { extentOf, type PartRegion, partsWithin } from '../../vision/parts.ts';
import type { Picture } from '../../vision/picture.ts';
import { piecesOfMaps } from '../../vision/piecesOfMaps.ts';
import { maskOf, type Region } from '../../vision/region.ts';
import { regionInView } from '../../vision/scaled.ts';
import { type MapsRunner, UNIT } from '../finder/run.ts';
import { viewOf } from './view.ts';

/** In the network's pixels, of which a typical part has some 100: the least core, and the least part without one. */
const LEAST = { core: 8, coreless: 12 };

/** The parts that the network sees in a piece. No two share a pixel of its view. */
export async function findParts(picture: Picture, piece: Region, size: number, run: MapsRunner): Promise<PartRegion[]> {
  const extent = extentOf(piece);
  const view = viewOf(picture, extent, size, { unit: UNIT });
  const { data, width, height } = view;
  const { maps } = await run({ pixels: { data, dims: [1, height, width, 3] } });
  const planes = range(maps.dims[1]).map((at) => maps.data.subarray(at * width * height, (at + 1) * width * height));
  const core = planes.pop() as Float32Array;
  // Nothing is taught outside a piece, so the maps mean nothing there.
  const inside = maskOf(regionInView(extent, view), { width, height });
  const parts = planes.flatMap((own, kind) => {
    const material = own.map((odds, at) => {
      let lead = inside[at] ? odds : Math.min(odds, 0);
      for (const other of planes) if (other !== own) lead = Math.min(lead, odds - other[at]);
      return lead;
    });
    return piecesOfMaps({ ...view, material, core }, picture, LEAST).map((region) => ({ kind, region }));
  });
  return partsWithin(piece, parts);
}
