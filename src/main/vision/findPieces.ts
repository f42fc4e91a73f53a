import type { Size } from '../../shared/geometry/outline.ts';
import type { Segmentation, Subject } from '../../shared/segmentation.ts';
import { fillHoles } from './components.ts';
import { Flood } from './flood.ts';
import { foregroundOf } from './foreground.ts';
import type { Picture } from './picture.ts';
import { boxRegion, type Region, touchesBorder } from './region.ts';

const defaultMinArea = ({ width, height }: Size): number => Math.max(24, Math.round((width * height) / 30_000));

/** The objects of a picture, in reading order of their first pixels. */
export function findPieces(picture: Picture, subject: Subject, segmentation: Segmentation): Region[] {
  if (subject === 'whole') return [boxRegion(picture)];
  const minArea = segmentation.minArea ?? defaultMinArea(picture);
  const blobs = new Flood(foregroundOf(picture, segmentation))
    .fromLattice(Math.ceil(minArea / 4))
    .filter((blob) => blob.area >= minArea);
  if (subject === 'single')
    return blobs
      .sort((a, b) => b.area - a.area)
      .slice(0, 1)
      .map((blob) => fillHoles(blob));
  return blobs
    .filter((blob) => segmentation.keepBorder || !touchesBorder(blob, picture))
    .map((blob) => fillHoles(blob, (hole) => hole.area < minArea))
    .sort((a, b) => a.runs[0] - b.runs[0] || a.runs[1] - b.runs[1]);
}
