import type { Size } from '../../../shared/geometry/outline.ts';
import { ARCHITECTURES, type Backbone } from '../../learn/backbones/backbone.ts';
import { sizeLike } from '../proportions.ts';

/** At which published backbones were trained. */
export const USUAL_SIDE = 224;
/** Below this a backbone has too few places left to look at. */
export const LEAST_SIDE = 64;
/** A small piece gains from being enlarged, up to about this many times its own area. */
const ENLARGEMENT = 4;

/** With at most the pixels of a square of `side`. */
export function cropSize({ architecture }: Backbone, typical: Size, side: number): Size {
  const { stride } = ARCHITECTURES[architecture];
  const area = Math.max(LEAST_SIDE ** 2, Math.min(side ** 2, ENLARGEMENT * typical.width * typical.height));
  return sizeLike(typical, area, stride);
}
