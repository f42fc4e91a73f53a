import type { Box } from '../../../shared/geometry/outline.ts';
import { upperMedian } from '../../../shared/percentiles.ts';
import { pixelsOf } from '../calibration/window.ts';
import { bytesPerPixel, type RawImage } from '../cameras/rawImage.ts';

/** Scan lines in each direction, the steps over which an edge is judged, and the least rise that counts as one. */
const [LINES, REACH, LEAST_RISE] = [96, 8, 24];
const FEWEST_EDGES = 8;

/** Adds, for each edge on a scan line, its steepest step as a share of its rise. */
function scan(data: Uint8Array, start: number, stride: number, count: number, edges: number[]): void {
  const rise = (from: number, steps: number): number =>
    Math.abs(data[start + (from + steps) * stride] - data[start + from * stride]);
  for (let at = REACH / 2; at < count - REACH / 2 - 1; at++) {
    const step = rise(at, 1);
    if (step * REACH < LEAST_RISE / 2 || step < rise(at - 1, 1) || step <= rise(at + 1, 1)) continue;
    let [low, high, steepest] = [255, 0, 0];
    for (let near = at - REACH / 2 + 1; near <= at + REACH / 2; near++) {
      low = Math.min(low, data[start + near * stride]);
      high = Math.max(high, data[start + near * stride]);
      steepest = Math.max(steepest, rise(near, 1));
    }
    if (high - low >= LEAST_RISE && step === steepest) edges.push(Math.min(1, step / (high - low)));
  }
}

/**
 * How steep the edges in a region are, whatever the light and the amount of sample:
 * 1 where they rise within a step, falling to 1/7 for a blur. Null if there are no edges.
 * A step is one pixel, or two on a Bayer sensor or a frame over 1,600 pixels wide.
 * The worse of the two directions counts, so that a shake is caught too.
 */
export function focusOf(raw: RawImage, region: Box): number | null {
  const bytes = bytesPerPixel(raw.format);
  const step = raw.format.startsWith('Bayer') || raw.width > 1600 ? 2 : 1;
  const { x, y, width, height } = pixelsOf(region, raw);
  const green = (column: number, row: number): number => {
    const onGreen = (column + row + Number(raw.format.startsWith('BayerG'))) % 2 === 1;
    const shift = raw.format.startsWith('Bayer') && !onGreen ? 1 : 0;
    return (row * raw.width + column + shift) * bytes + Math.min(1, bytes - 1);
  };
  const [across, down]: number[][] = [[], []];
  for (let line = 0.5; line < LINES; line++) {
    scan(raw.data, green(x, y + Math.floor((line * height) / LINES)), step * bytes, Math.floor(width / step), across);
    scan(
      raw.data,
      green(x + Math.floor((line * (width - 1)) / LINES), y),
      step * bytes * raw.width,
      Math.floor(height / step),
      down,
    );
  }
  const medians = [across, down].filter((edges) => edges.length >= FEWEST_EDGES).map(upperMedian);
  return medians.length > 0 ? Math.min(...medians) : null;
}
