import type { Point, Size } from '../../shared/geometry/outline.ts';

/** Upright 8-bit pixels, row by row, three bytes each: red, green, blue. */
export interface Picture extends Size {
  data: Uint8Array;
}

/** A picture, or a box cut from one, which begins at `x` and `y`. Regions keep the whole picture's coordinates. */
export type PicturePart = Picture & Partial<Point>;

/** Frees the pixels now. Left to the garbage collector, a stream of pictures costs a sixth as much again as decoding it. */
export function discardPicture({ data }: Picture): void {
  // Small arrays may share their memory with others.
  if (data.byteLength === data.buffer.byteLength) (data.buffer as ArrayBuffer).transfer(0);
}
