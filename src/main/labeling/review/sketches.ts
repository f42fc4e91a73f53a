import { dot, positionsByValue, range } from '../../../shared/vector.ts';
import { Random } from '../../learn/random.ts';

/** A sketch is a picture in grey, this many pixels square. */
export const SKETCH_SIDE = 32;

/** The correlation of their detail from which two pictures are the same scene. */
const ALIKE = 0.98;
const BANDS = 16;
const BITS_IN_BAND = 16;
/** Each picture meets at most this many groups in a band, which keeps the search linear. */
const MOST_RIVALS = 16;

/** Each pixel less its four neighbours, at unit length: free of exposure, and of lighting that all pictures share. */
function detailOf(sketch: Uint8Array): Float64Array {
  const detail = new Float64Array(sketch.length);
  for (let y = 1; y < SKETCH_SIDE - 1; y++) {
    for (let at = y * SKETCH_SIDE + 1; at < (y + 1) * SKETCH_SIDE - 1; at++) {
      detail[at] =
        4 * sketch[at] - sketch[at - 1] - sketch[at + 1] - sketch[at - SKETCH_SIDE] - sketch[at + SKETCH_SIDE];
    }
  }
  const length = Math.sqrt(dot(detail, detail)) || 1;
  for (let at = 0; at < detail.length; at++) detail[at] /= length;
  return detail;
}

/** Charikar's hash, a bit for each random plane. Alike pictures almost surely agree on every bit of some band. */
function hashesOf(detail: Float64Array, planes: Float64Array[][]): number[] {
  return planes.map((band) => band.reduce((hash, plane) => 2 * hash + Number(dot(detail, plane) > 0), 0));
}

/** The positions of sketches that are alike, in groups of two or more. */
export function groupAlike(sketches: Uint8Array[]): number[][] {
  const random = new Random(0);
  const plane = (): Float64Array => Float64Array.from({ length: SKETCH_SIDE ** 2 }, () => random.normal());
  const planes = range(BANDS).map(() => range(BITS_IN_BAND).map(plane));
  const buckets = new Map<number, number[]>();
  const leaders = sketches.map((sketch, position) => {
    const detail = detailOf(sketch);
    const keys = hashesOf(detail, planes).map((hash, band) => hash * BANDS + band);
    const rivals = new Set(keys.flatMap((key) => buckets.get(key) ?? []));
    const leader = [...rivals].find(
      (rival) => Buffer.compare(sketch, sketches[rival]) === 0 || dot(detail, detailOf(sketches[rival])) >= ALIKE,
    );
    if (leader !== undefined) return leader;
    for (const key of keys) buckets.set(key, [position, ...(buckets.get(key) ?? [])].slice(0, MOST_RIVALS));
    return position;
  });
  return positionsByValue(leaders).filter((group) => group.length > 1);
}
