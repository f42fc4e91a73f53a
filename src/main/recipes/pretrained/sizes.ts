import type { Size } from '../../../shared/geometry/outline.ts';
import { ARCHITECTURES, type Backbone } from '../../learn/backbones/backbone.ts';
import { sizeLike } from '../inputs.ts';

/** At which published backbones were trained. */
export const USUAL_SIDE = 224;
/** Finer patches show smaller spots, which is worth three points on leaves. */
const FINE_SIDE = 288;
/** Below this a backbone has too few places left to look at. */
export const LEAST_SIDE = 64;
/** A small piece gains from being enlarged, up to about this many times its own area. */
const ENLARGEMENT = 4;

/** The largest side worth its time: the fine one only for objects that have that many pixels of their own. */
export const bestSide = ({ width, height }: Size): number =>
  width * height >= FINE_SIDE ** 2 ? FINE_SIDE : USUAL_SIDE;

/** With at most the pixels of a square of `side`. */
export function cropSize({ architecture }: Backbone, typical: Size, side: number): Size {
  const { stride } = ARCHITECTURES[architecture];
  const area = Math.min(side ** 2, Math.max(LEAST_SIDE ** 2, ENLARGEMENT * typical.width * typical.height));
  return sizeLike(typical, area, stride);
}
