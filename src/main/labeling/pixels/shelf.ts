import { boundsOf, type Outline, type Size } from '../../../shared/geometry/outline.ts';
import { decodePicture } from '../../vision/decode.ts';
import { regionOf } from '../../vision/outlines.ts';
import type { Picture } from '../../vision/picture.ts';
import type { Region } from '../../vision/region.ts';
import { readOriginal } from '../../workspace/originals.ts';

export interface Shown extends Size {
  hash: string;
}

/** A picture, perhaps reduced, with pieces in its own pixels. */
export interface CloseUp {
  picture: Picture;
  regions: Region[];
}

/** Three pictures of 20 MP. */
const MOST_BYTES = 200e6;
/** Large pieces are read at a half, a quarter and so on of their size, but never to fewer pixels along than this. */
const LEAST_EXTENT = 224;

/** The pictures that were last used, decoded. */
export class PictureShelf {
  readonly #folder: string;
  readonly #mostBytes: number;
  readonly #pictures = new Map<string, Picture>();
  #bytes = 0;

  constructor(folder: string, mostBytes = MOST_BYTES) {
    this.#folder = folder;
    this.#mostBytes = mostBytes;
  }

  async picture({ hash }: Shown, maxSide?: number): Promise<Picture> {
    const key = `${hash} ${maxSide}`;
    const picture =
      this.#take(key) ?? (await decodePicture(await readOriginal({ folder: this.#folder }, hash), { maxSide }));
    for (const oldest of this.#pictures.keys())
      if (this.#bytes + picture.data.length > this.#mostBytes) this.#take(oldest);
    this.#pictures.set(key, picture);
    this.#bytes += picture.data.length;
    return picture;
  }

  async closeUp(capture: Shown, outlines: Outline[]): Promise<CloseUp> {
    const extent = outlines
      .map(boundsOf)
      .reduce((least, { width, height }) => Math.min(least, Math.max(width, height)), Infinity);
    const side = Math.max(capture.width, capture.height);
    const halvings = Math.floor(Math.log2(Math.min(extent, side) / LEAST_EXTENT));
    const picture = await this.picture(capture, halvings > 0 ? side >> halvings : undefined);
    const factors = [picture.width / capture.width, picture.height / capture.height];
    const reduced = (outline: Outline): Outline =>
      outline.map((part) => part.map((ring) => ring.map((value, at) => value * factors[at % 2])));
    const regions = outlines.map((outline) => regionOf(reduced(outline), picture));
    if (regions.every(({ area }) => area > 0)) return { picture, regions };
    // A long, thin piece can fall between the reduced pixels.
    return { picture: await this.picture(capture), regions: outlines.map((outline) => regionOf(outline, capture)) };
  }

  #take(key: string): Picture | undefined {
    const picture = this.#pictures.get(key);
    this.#pictures.delete(key);
    this.#bytes -= picture?.data.length ?? 0;
    return picture;
  }
}
