import { medianColour, squaredContrast } from './contrast.ts';
import type { Picture } from './picture.ts';
import type { Region } from './region.ts';

/** Pixels from the edge of a blob, past its blur. */
const INSET = 3;
/** Paper and card are neither dark nor coloured: the span of the channels is at most this share of the highest. */
const GREATEST_SATURATION = 0.15;
const LEAST_BRIGHTNESS = 90;
/** And they are even: this share of the rim lies within this contrast of its median. */
const EVEN_SHARE = 0.7;
const EVEN_CONTRAST = 20;

/** The offsets in the picture's data of pixels just inside the ends of each run. */
function rimOffsets({ width }: Picture, { runs }: Region): number[] {
  const offsets: number[] = [];
  for (let i = 0; i < runs.length; i += 3) {
    if (runs[i + 2] - runs[i + 1] <= 2 * INSET) continue;
    offsets.push((runs[i] * width + runs[i + 1] + INSET) * 3, (runs[i] * width + runs[i + 2] - 1 - INSET) * 3);
  }
  return offsets;
}

/** If a blob's rim is plain paper, the picture as it would be with that paper everywhere around the blob. */
export function withPaperSpread(picture: Picture, blob: Region): Picture | undefined {
  const { data, width } = picture;
  const rim = rimOffsets(picture, blob);
  const paper = medianColour(data, rim);
  const colour = paper.subarray(0, 3);
  const brightest = Math.max(...colour);
  if (!(brightest >= LEAST_BRIGHTNESS) || brightest - Math.min(...colour) > GREATEST_SATURATION * brightest) return;
  const even = rim.filter((at) => squaredContrast(paper, 0, data[at], data[at + 1], data[at + 2]) < EVEN_CONTRAST ** 2);
  if (even.length < EVEN_SHARE * rim.length) return;
  const spread = Buffer.alloc(data.length, Uint8Array.from(colour));
  const { runs } = blob;
  for (let i = 0; i < runs.length; i += 3) {
    const start = (runs[i] * width + runs[i + 1]) * 3;
    spread.set(data.subarray(start, (runs[i] * width + runs[i + 2]) * 3), start);
  }
  return { ...picture, data: spread };
}
