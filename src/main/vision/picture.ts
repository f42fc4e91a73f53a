import type { Size } from '../../shared/geometry/outline.ts';

/** Upright 8-bit pixels, row by row, three bytes each: red, green, blue. */
export interface Picture extends Size {
  data: Uint8Array;
}
