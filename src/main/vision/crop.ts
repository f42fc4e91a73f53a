import type { Box, Point, Size } from '../../shared/geometry/outline.ts';
import { type GrowingKernel, loadKernel, memoryFor } from '../kernel.ts';
import { convexHull } from './hull.ts';
import { requirePixels } from './measure.ts';
import { longAxisOf, momentsOf } from './moments.ts';
import type { Picture, PicturePart } from './picture.ts';
import { grownBox, type Region } from './region.ts';

export interface CropOptions extends Size {
  /**
   * Picture pixels for each pixel of the crop: 1 cuts a central window, and the model's mm per pixel over the
   * camera's keeps true size. Without it the whole piece is fitted in, in proportion.
   */
  step?: number;
  /** When fitting, the share of the piece's extent that is added as empty space. */
  margin?: number;
  /** Turns the piece's long axis level. */
  align?: boolean;
}

/** A piece on black. The mask says how much of each pixel the piece covers, from 0 to 255. */
export interface Crop extends Picture {
  mask: Uint8Array;
}

/** What a crop looks at: a centre in the picture, an extent, and the direction of the crop's x axis. */
interface View extends Point, Size {
  cos: number;
  sin: number;
}

function uprightView({ box }: Region): View {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width: box.width, height: box.height, cos: 1, sin: 0 };
}

function alignedView(region: Region): View {
  const angle = longAxisOf(momentsOf(region));
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const hull = convexHull(region);
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let i = 0; i < hull.length; i += 2) {
    const along = hull[i] * cos + hull[i + 1] * sin;
    const across = hull[i + 1] * cos - hull[i] * sin;
    [left, right] = [Math.min(left, along), Math.max(right, along)];
    [top, bottom] = [Math.min(top, across), Math.max(bottom, across)];
  }
  const [along, across] = [(left + right) / 2, (top + bottom) / 2];
  const centre = { x: along * cos - across * sin + 0.5, y: along * sin + across * cos + 0.5 };
  return { ...centre, width: right - left + 1, height: bottom - top + 1, cos, sin };
}

interface Kernel extends GrowingKernel {
  /** assembly/resample.ts documents the arguments. */
  resample(...args: number[]): void;
}

const kernel = loadKernel<Kernel>(import.meta.url);

/** The most taps along each side of a crop's pixel; their sum must fit 16 bits. */
const MAX_TAPS = 16;

/** The piece's pixels within `box`, one word each: red in the low byte, then green, blue and coverage. */
function liftPiece({ data, width, x = 0, y = 0 }: PicturePart, { runs }: Region, box: Box, patch: Int32Array): void {
  patch.fill(0);
  for (let i = 0; i < runs.length; i += 3) {
    let to = (runs[i] - box.y) * box.width + runs[i + 1] - box.x;
    const row = (runs[i] - y) * width - x;
    const end = (row + runs[i + 2]) * 3;
    for (let from = (row + runs[i + 1]) * 3; from < end; from += 3) {
      patch[to++] = data[from] | (data[from + 1] << 8) | (data[from + 2] << 16) | 0xff000000;
    }
  }
}

/** Each pixel of the crop becomes the mean of a square of bilinear taps. `origin` is its corner in `box`. */
function resample(
  picture: PicturePart,
  region: Region,
  box: Box,
  origin: Point,
  { cos, sin }: View,
  step: number,
  crop: Crop,
): void {
  const { data, mask, width, height } = crop;
  const patch: number = kernel.FREE_MEMORY.value;
  const colours = patch + 4 * box.width * box.height;
  const cover = colours + data.length + 1;
  const memory = memoryFor(kernel, cover + mask.length);
  liftPiece(picture, region, box, new Int32Array(memory, patch, box.width * box.height));
  const taps = Math.max(1, Math.min(MAX_TAPS, Math.round(step)));
  const [dx, dy] = [(cos * step) / taps, (sin * step) / taps];
  const [x, y] = [origin.x - 0.5 + (dx - dy) / 2, origin.y - 0.5 + (dy + dx) / 2];
  kernel.resample(patch, box.width, box.height, x, y, dx, dy, taps, colours, cover, width, height);
  data.set(new Uint8Array(memory, colours, data.length));
  mask.set(new Uint8Array(memory, cover, mask.length));
}

function copyWindow(picture: PicturePart, { runs }: Region, corner: Point, { data, mask, width, height }: Crop): void {
  const { x = 0, y = 0 } = picture;
  for (let i = 0; i < runs.length; i += 3) {
    const row = runs[i] - corner.y;
    const [start, end] = [Math.max(runs[i + 1], corner.x), Math.min(runs[i + 2], corner.x + width)];
    if (row < 0 || row >= height || start >= end) continue;
    const [from, to] = [(runs[i] - y) * picture.width - x, row * width + start - corner.x];
    data.set(picture.data.subarray((from + start) * 3, (from + end) * 3), to * 3);
    mask.fill(255, to, to + end - start);
  }
}

/** The piece alone, centred and resampled. No pixel outside the region has any effect on it. */
export function cropPiece(picture: PicturePart, region: Region, options: CropOptions): Crop {
  requirePixels(region);
  const { width, height, margin = 0, align = false } = options;
  const view = align ? alignedView(region) : uprightView(region);
  const step = options.step ?? (1 + margin) * Math.max(view.width / width, view.height / height);
  const box = grownBox(region.box, 1);
  const x = view.x - box.x - (step * (width * view.cos - height * view.sin)) / 2;
  const y = view.y - box.y - (step * (width * view.sin + height * view.cos)) / 2;
  const crop = { width, height, data: new Uint8Array(width * height * 3), mask: new Uint8Array(width * height) };
  // A window at full scale is a plain copy: half a pixel's shift would blur its texture.
  if (step === 1 && !align) copyWindow(picture, region, { x: box.x + Math.floor(x), y: box.y + Math.floor(y) }, crop);
  else resample(picture, region, box, { x, y }, view, step, crop);
  return crop;
}
