import type { Size } from '../../shared/geometry/outline.ts';

const MOST_SLENDER = 4;

/** A crop of about `area` pixels in the objects' own proportions, so that few are spent on black. */
export function sizeLike(typical: Size, area: number, stride: number): Size {
  const aspect = Math.max(1 / MOST_SLENDER, Math.min(MOST_SLENDER, typical.width / typical.height));
  const whole = (length: number): number => stride * Math.max(2, Math.round(length / stride));
  return { width: whole(Math.sqrt(area * aspect)), height: whole(Math.sqrt(area / aspect)) };
}
