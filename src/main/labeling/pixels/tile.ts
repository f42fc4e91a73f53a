import { cropPiece } from '../../vision/crop.ts';
import { encodePicture } from '../../vision/encode.ts';
import type { Picture } from '../../vision/picture.ts';
import { grownBox, type Region } from '../../vision/region.ts';

const SIDE = 160;
const SAMPLES_A_SIDE = 8;

/** The median colour along the edge of a box round the piece. */
function surroundings({ data, width, height }: Picture, region: Region): number[] {
  const box = grownBox(region.box, 3);
  const within = (value: number, limit: number): number => Math.max(0, Math.min(limit - 1, Math.round(value)));
  const pixels = Array.from({ length: SAMPLES_A_SIDE }, (_, step) => step / SAMPLES_A_SIDE)
    .flatMap((along) => [
      [along, 0],
      [1, along],
      [1 - along, 1],
      [0, 1 - along],
    ])
    .map(([u, v]) => within(box.y + v * box.height, height) * width + within(box.x + u * box.width, width));
  return [0, 1, 2].map(
    (channel) => Uint8Array.from(pixels, (pixel) => data[3 * pixel + channel]).sort()[pixels.length / 2],
  );
}

/** A JPEG of the piece without its neighbours, on the colour that it lay on: dark tea would vanish on black. */
export function cutTile(picture: Picture, region: Region): Promise<Buffer> {
  const crop = cropPiece(picture, region, { width: SIDE, height: SIDE, margin: 0.1 });
  const background = surroundings(picture, region);
  const { data, mask } = crop;
  for (let at = 0; at < data.length; at++) {
    data[at] = Math.min(255, data[at] + (background[at % 3] * (255 - mask[(at / 3) | 0])) / 255);
  }
  return encodePicture(crop, 'jpeg', 82);
}
