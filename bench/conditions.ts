// What may befall a picture between training and use.
import { resizePicture } from '../src/main/vision/encode.ts';
import type { Picture } from '../src/main/vision/picture.ts';

const resized = (factor: number) => (picture: Picture) =>
  resizePicture(picture, { width: Math.round(factor * picture.width), height: Math.round(factor * picture.height) });

/** The gains are on the stored levels, which is harsher than on the light itself. */
const lit =
  (...gains: number[]) =>
  async (picture: Picture): Promise<Picture> => {
    const data = new Uint8ClampedArray(picture.data.length);
    for (let at = 0; at < data.length; at++) data[at] = picture.data[at] * gains[at % 3];
    return { width: picture.width, height: picture.height, data: new Uint8Array(data.buffer) };
  };

export const CONDITIONS: Record<string, (picture: Picture) => Promise<Picture>> = {
  'as taken': async (picture) => picture,
  half: resized(0.5),
  double: resized(2),
  dimmer: lit(0.85, 0.85, 0.85),
  cooler: lit(0.95, 1, 1.05),
};
