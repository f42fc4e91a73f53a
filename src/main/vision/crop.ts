import type { Box, Point, Size } from '../../shared/geometry/outline.ts';
import { convexHull } from './hull.ts';
import { requirePixels } from './measure.ts';
import { longAxisOf, momentsOf } from './moments.ts';
import type { Picture } from './picture.ts';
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

let scratch = new Int32Array(0);

/** The piece's pixels within `box`, one word each: red in the low byte, then green, blue and coverage. */
function liftPiece({ data, width }: Picture, { runs }: Region, box: Box): Int32Array {
  const count = box.width * box.height;
  if (scratch.length < count) scratch = new Int32Array(count);
  const patch = scratch.fill(0, 0, count);
  for (let i = 0; i < runs.length; i += 3) {
    let to = (runs[i] - box.y) * box.width + runs[i + 1] - box.x;
    const end = (runs[i] * width + runs[i + 2]) * 3;
    for (let from = (runs[i] * width + runs[i + 1]) * 3; from < end; from += 3) {
      patch[to++] = data[from] | (data[from + 1] << 8) | (data[from + 2] << 16) | 0xff000000;
    }
  }
  return patch;
}

/** Every other byte of a word, so that one multiplication serves two channels. */
const LANES = 0x00ff00ff;
const HALVES = 0x00800080;
/** The most taps along each side of a crop's pixel; their sum must fit a lane. */
const MAX_TAPS = 16;

/** From `a` to `b` by `weight` 256ths, in both lanes, rounded. */
function blend(a: number, b: number, weight: number): number {
  return ((Math.imul(a & LANES, 256 - weight) + Math.imul(b & LANES, weight) + HALVES) >>> 8) & LANES;
}

/** Each pixel of the crop becomes the mean of a square of bilinear taps. `origin` is its corner in the patch. */
function resample(patch: Int32Array, box: Size, origin: Point, { cos, sin }: View, step: number, crop: Crop): void {
  const { data, mask, width, height } = crop;
  const taps = Math.max(1, Math.min(MAX_TAPS, Math.round(step)));
  const share = 1 / (taps * taps);
  // Positions are in 256ths of a pixel, from the centre of the patch's first pixel.
  const dx = (256 * cos * step) / taps;
  const dy = (256 * sin * step) / taps;
  const startX = 256 * (origin.x - 0.5) + (dx - dy) / 2 + 0.5;
  const startY = 256 * (origin.y - 0.5) + (dy + dx) / 2 + 0.5;
  const [stride, endX, endY] = [box.width, 256 * (box.width - 1), 256 * (box.height - 1)];
  for (let row = 0, pixel = 0; row < height; row++) {
    for (let column = 0; column < width; column++, pixel++) {
      let redBlue = 0;
      let greenCover = 0;
      for (let v = row * taps; v < (row + 1) * taps; v++) {
        for (let u = column * taps; u < (column + 1) * taps; u++) {
          const x = (startX + u * dx - v * dy) | 0;
          const y = (startY + u * dy + v * dx) | 0;
          if (x <= 0 || y <= 0 || x >= endX || y >= endY) continue;
          const at = (y >> 8) * stride + (x >> 8);
          const a = patch[at];
          const b = patch[at + 1];
          const c = patch[at + stride];
          const d = patch[at + stride + 1];
          if ((a | b | c | d) === 0) continue;
          redBlue = (redBlue + blend(blend(a, b, x & 255), blend(c, d, x & 255), y & 255)) | 0;
          greenCover =
            (greenCover + blend(blend(a >> 8, b >> 8, x & 255), blend(c >> 8, d >> 8, x & 255), y & 255)) | 0;
        }
      }
      if (greenCover === 0) continue;
      data[pixel * 3] = (redBlue & 0xffff) * share + 0.5;
      data[pixel * 3 + 1] = (greenCover & 0xffff) * share + 0.5;
      data[pixel * 3 + 2] = (redBlue >>> 16) * share + 0.5;
      mask[pixel] = (greenCover >>> 16) * share + 0.5;
    }
  }
}

function copyWindow(picture: Picture, { runs }: Region, corner: Point, { data, mask, width, height }: Crop): void {
  for (let i = 0; i < runs.length; i += 3) {
    const row = runs[i] - corner.y;
    const [start, end] = [Math.max(runs[i + 1], corner.x), Math.min(runs[i + 2], corner.x + width)];
    if (row < 0 || row >= height || start >= end) continue;
    const [from, to] = [runs[i] * picture.width, row * width + start - corner.x];
    data.set(picture.data.subarray((from + start) * 3, (from + end) * 3), to * 3);
    mask.fill(255, to, to + end - start);
  }
}

/** The piece alone, centred and resampled. No pixel outside the region has any effect on it. */
export function cropPiece(picture: Picture, region: Region, options: CropOptions): Crop {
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
  else resample(liftPiece(picture, region, box), box, { x, y }, view, step, crop);
  return crop;
}
