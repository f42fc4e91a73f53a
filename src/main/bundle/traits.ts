import type { Picture } from '../vision/picture.ts';
import type { Region } from '../vision/region.ts';
import type { Traits } from './manifest.ts';

/** About this many pixels are enough for a mean or a median colour. */
const PIXELS = 1000;

/** What `data.profile` of a manifest sums up. Give the picture's scale if the model has one. */
export function traitsOf({ data, width }: Picture, { runs, area }: Region, mmPerPixel: number | null): Traits {
  const step = Math.ceil(area / PIXELS);
  let [red, green, blue, count] = [0, 0, 0, 0];
  for (let run = 0, skip = 0; run < runs.length; run += 3) {
    let x = runs[run + 1] + skip;
    for (; x < runs[run + 2]; x += step, count++) {
      const at = (runs[run] * width + x) * 3;
      red += data[at];
      green += data[at + 1];
      blue += data[at + 2];
    }
    skip = x - runs[run + 2];
  }
  return { area: area * (mmPerPixel ?? 1) ** 2, red: red / count, green: green / count, blue: blue / count };
}

/** The median red, green and blue outside the regions, or null if they cover the picture. */
export function backdropOf(picture: Picture, regions: readonly Region[]): number[] | null {
  const covered = new Uint8Array(picture.width * picture.height);
  for (const { runs } of regions) {
    for (let run = 0; run < runs.length; run += 3) {
      covered.fill(1, runs[run] * picture.width + runs[run + 1], runs[run] * picture.width + runs[run + 2]);
    }
  }
  const colours: Uint8Array[] = [];
  const step = Math.ceil(Math.sqrt(covered.length / PIXELS));
  for (let y = step >> 1; y < picture.height; y += step) {
    for (let at = y * picture.width + (step >> 1); at < (y + 1) * picture.width; at += step) {
      if (!covered[at]) colours.push(picture.data.subarray(at * 3, at * 3 + 3));
    }
  }
  return medianColour(colours);
}

export function medianColour(colours: readonly ArrayLike<number>[]): number[] | null {
  if (colours.length === 0) return null;
  return [0, 1, 2].map((channel) => Uint8Array.from(colours, (colour) => colour[channel]).sort()[colours.length >> 1]);
}
