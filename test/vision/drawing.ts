import * as fc from 'fast-check';
import { Random } from '../../src/main/learn/random.ts';
import { overlap } from '../../src/main/vision/combine.ts';
import type { Picture } from '../../src/main/vision/picture.ts';
import { maskOf, type Region, regionsOfLabels } from '../../src/main/vision/region.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';

export const DEFAULTS = segmentationSchema.parse({});
export const FRAME = { width: 320, height: 240 };
export const GRID = { width: 9, height: 8 };

export function regionWhere(holds: (x: number, y: number) => boolean, size = FRAME): Region {
  const { width, height } = size;
  const mask = new Uint8Array(width * height).map((_, i) => Number(holds(i % width, Math.floor(i / width))));
  return regionsOfLabels(mask, size)[0];
}

/** From rows of text in which `#` is a pixel. */
export const drawn = (...rows: string[]) => regionWhere((x, y) => rows[y]?.[x] === '#', GRID);

export function ellipse(centreX: number, centreY: number, long: number, short = long, angle = 0) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return regionWhere((x, y) => {
    const [dx, dy] = [x + 0.5 - centreX, y + 0.5 - centreY];
    return Math.hypot((dx * cos + dy * sin) / long, (dy * cos - dx * sin) / short) <= 1;
  });
}

/** Random pixels on a small grid: many parts, holes and diagonal contacts. */
export const anyRegion = fc
  .array(fc.boolean(), { minLength: GRID.width * GRID.height, maxLength: GRID.width * GRID.height })
  .filter((pixels) => pixels.includes(true))
  .map((pixels) => regionWhere((x, y) => pixels[y * GRID.width + x], GRID));

/** Later regions lie on earlier ones. The light falls off by `shade` from left to right. */
export function photograph(ground: number[], things: [Region, number[]][], { shade = 0, noise = 2 } = {}): Picture {
  const random = new Random(1);
  const layers = things.map(([region, colour]) => ({ mask: maskOf(region, FRAME), colour }));
  const data = new Uint8ClampedArray(FRAME.width * FRAME.height * 3).map((_, at) => {
    const pixel = Math.floor(at / 3);
    const colour = layers.findLast(({ mask }) => mask[pixel])?.colour ?? ground;
    return colour[at % 3] * (1 - (shade * (pixel % FRAME.width)) / FRAME.width) + random.between(-noise, noise);
  });
  return { ...FRAME, data: new Uint8Array(data.buffer) };
}

export function repainted(picture: Picture, kept: Region, colour: number[]): Picture {
  const mask = maskOf(kept, picture);
  return { ...picture, data: picture.data.map((level, at) => (mask[Math.floor(at / 3)] ? level : colour[at % 3])) };
}

/** Intersection over union. */
export const likeness = (a: Region, b: Region) => overlap(a, b) / (a.area + b.area - overlap(a, b));
