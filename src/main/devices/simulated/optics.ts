import { Random } from '../../learn/random.ts';
import type { Picture } from '../../vision/picture.ts';
import { BYTE_OF_LIGHT, LIGHT_OF_BYTE, LIGHT_STEPS } from '../calibration/srgb.ts';

/** The faults of the simulated lens and lamps, which calibration is there to undo. */
const CORNER_LOSS = 0.25;
const WARM_CAST = [1, 0.94, 0.82];
const STRAY_LIGHT = 0.001 * LIGHT_STEPS;

/** Up to two values either way, over more bytes than a PNG's compression can look back. */
const noiseSource = new Random(2);
const NOISE = Int8Array.from({ length: 2 ** 16 }, () => noiseSource.below(3) + noiseSource.below(3) - 2);

/** What the simulated sensor records of a view. An `amount` of 1 is a correct exposure. */
export function expose({ width, height, data }: Picture, amount: number): Picture {
  const out = new Uint8ClampedArray(data.length);
  const [red, green, blue] = WARM_CAST.map((cast) => LIGHT_OF_BYTE.map((light) => light * cast * amount * LIGHT_STEPS));
  const loss = CORNER_LOSS / ((width / 2) ** 2 + (height / 2) ** 2);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 3) {
      const kept = 1 - loss * ((x - width / 2) ** 2 + (y - height / 2) ** 2);
      out[at] = BYTE_OF_LIGHT[Math.min(LIGHT_STEPS, STRAY_LIGHT + red[data[at]] * kept) | 0];
      out[at + 1] = BYTE_OF_LIGHT[Math.min(LIGHT_STEPS, STRAY_LIGHT + green[data[at + 1]] * kept) | 0];
      out[at + 2] = BYTE_OF_LIGHT[Math.min(LIGHT_STEPS, STRAY_LIGHT + blue[data[at + 2]] * kept) | 0];
    }
  }
  for (let at = 0; at < out.length; at++) if (out[at] < 255) out[at] += NOISE[at & 0xffff];
  return { width, height, data: new Uint8Array(out.buffer) };
}
