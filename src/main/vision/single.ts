import type { Segmentation } from '../../shared/segmentation.ts';
import { fillHoles } from './components.ts';
import { Flood } from './flood.ts';
import { type Foreground, foregroundOf, standsOut } from './foreground.ts';
import { momentsOf } from './moments.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';

/** The largest blob, though one at the edge counts for less: it is a neighbour that reaches into the picture. */
function chiefBlob(foreground: Foreground, minArea: number): Region | undefined {
  const claimOf = (blob: Region): number => {
    const { x, y } = momentsOf(blob);
    const offCentre = 2 * Math.max(Math.abs(x / foreground.width - 0.5), Math.abs(y / foreground.height - 0.5));
    return blob.area * (1 - offCentre) ** 2;
  };
  const [chief] = new Flood(foreground)
    .blobs(minArea)
    .filter((blob) => standsOut(blob, foreground))
    .map((blob) => ({ blob, claim: claimOf(blob) }))
    .sort((a, b) => b.claim - a.claim);
  return chief && fillHoles(chief.blob);
}

export function findSingle(picture: Picture, segmentation: Segmentation, minArea: number): Region | undefined {
  return chiefBlob(foregroundOf(picture, segmentation), minArea);
}
