import readExif from 'exif-reader';
import sharp from 'sharp';
import { range } from '../../../shared/vector.ts';
import { medianColour } from '../../bundle/traits.ts';
import { decodePicture } from '../../vision/decode.ts';
import type { Picture } from '../../vision/picture.ts';

const SIDE = 48;
/** Of a picture's width and height. */
const CORNER = 0.1;

/** What a picture's file gives away, apart from its sample. */
export interface Glance {
  /** The median red, green and blue of each corner. */
  corners: number[];
  /** From EXIF, as `2027-01-31` by the camera's clock. */
  day?: string;
  camera?: string;
  exposureMs?: number;
  iso?: number;
}

function cornersOf({ data, width, height }: Picture): number[] {
  const ends = (length: number): number[][] => {
    const near = range(Math.ceil(CORNER * length));
    return [near, near.map((step) => length - 1 - step)];
  };
  const pixel = (x: number, y: number): Uint8Array => data.subarray(3 * (y * width + x));
  return ends(height).flatMap((rows) =>
    ends(width).flatMap((columns) => medianColour(rows.flatMap((y) => columns.map((x) => pixel(x, y)))) ?? []),
  );
}

async function recordOf(bytes: Uint8Array): Promise<Omit<Glance, 'corners'>> {
  const { exif } = await sharp(bytes).metadata();
  const { Image, Photo } = exif ? readExif(exif) : { Image: undefined, Photo: undefined };
  return {
    day: Photo?.DateTimeOriginal?.toISOString().slice(0, 10),
    camera: Image?.Model,
    exposureMs: Photo?.ExposureTime && 1000 * Photo.ExposureTime,
    iso: Photo?.ISOSpeedRatings,
  };
}

export async function glanceAt(bytes: Uint8Array): Promise<Glance> {
  const [picture, record] = await Promise.all([
    decodePicture(bytes, { maxSide: SIDE }),
    // BMP has no EXIF and some cameras write it wrongly. Either way there is no record to check.
    recordOf(bytes).catch(() => ({})),
  ]);
  return { corners: cornersOf(picture), ...record };
}
