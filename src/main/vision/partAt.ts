import type { Point } from '../../shared/geometry/outline.ts';
import { upperMedian } from '../../shared/percentiles.ts';
import { range } from '../../shared/vector.ts';
import { boxBlur } from './blur.ts';
import { intersection } from './combine.ts';
import { componentsOf, fillHoles } from './components.ts';
import type { Picture } from './picture.ts';
import { holdsPoint, maskOf, type Region, regionOfMask } from './region.ts';
import { scaledPicture } from './scaled.ts';

/** Added to each level, so that noise does not decide the hue of a dark place. */
const DARK = 20;
/** Shading and gloss change a leaf's blue and its brightness most, so these count for less than red against green. */
const [BLUE, LIGHT] = [0.1, 0.05];
/** In median contrasts within the piece: from here a place stands out, and its part ends no lower. */
const STANDS_OUT = 3;
/** A part ends where this share of the clicked place's contrast is left. */
const EDGE = 0.45;
/** The contrast that even a piece of one colour is taken to have. */
const NOISE = 0.005;
/** So many pixels give the piece's usual colour. */
const SAMPLED = 4096;
const LOGS = Float32Array.from(range(256), (level) => Math.log(level + DARK));

/**
 * The part under a click: the patch there whose colour stands out from the piece's, such as a lesion. Where nothing
 * does, it is all of the piece that hangs together there, such as a leaf once the stalk is marked.
 * @param free What is left of the piece beside its other parts.
 */
export function partAt(picture: Picture, free: Region, point: Point): Region | undefined {
  const under = (region: Region): Region | undefined => componentsOf(region).find((one) => holdsPoint(one, point));
  const rest = under(free);
  if (!rest) return undefined;
  const { box } = free;
  const [{ data }, mask] = [boxBlur(scaledPicture(picture, box, 1), 1), maskOf(free, box)];
  const axes = [
    (at: number): number => LOGS[data[3 * at]] - LOGS[data[3 * at + 1]],
    (at: number): number => BLUE * (LOGS[data[3 * at + 2]] - LOGS[data[3 * at + 1]]),
    (at: number): number => LIGHT * LOGS[data[3 * at + 1]],
  ];
  const stride = Math.ceil(free.area / SAMPLED);
  const sample = range(Math.ceil(mask.length / stride)).flatMap((at) => (mask[at * stride] ? at * stride : []));
  const usual = axes.map((axis) => upperMedian(sample.map(axis)));
  const contrastAt = (at: number): number =>
    Math.sqrt((axes[0](at) - usual[0]) ** 2 + (axes[1](at) - usual[1]) ** 2 + (axes[2](at) - usual[2]) ** 2);
  const least = STANDS_OUT * (upperMedian(sample.map(contrastAt)) + NOISE);
  const clicked = contrastAt(Math.floor(point.y - box.y) * box.width + Math.floor(point.x - box.x));
  if (clicked <= least) return rest;
  const edge = Math.max(least, EDGE * clicked);
  const patch = under(
    regionOfMask(
      mask.map((inside, at) => inside && Number(contrastAt(at) > edge)),
      box,
    ),
  );
  return patch && intersection(fillHoles(patch), free);
}
