import { type Cube, colourBands, type Lattice, latticeOver, sizeOfLattice, stripsOf } from './cube.ts';
import type { Picture } from './picture.ts';

/** A screen's. It lifts the low reflectance of made tea to what the eye sees. */
export const GAMMA = 2.2;
/** The share of pixels at each end that a stretch gives up, so that a glint or a dead cell does not set it. */
const OUTLIERS = 0.01;
const SAMPLED = 20_000;

/** The lattice as three planes. `mix` turns a strip of the bands into a strip of three channels. */
export async function channelsOf(
  cube: Cube,
  bands: readonly number[],
  lattice: Lattice,
  mix = (strip: Float32Array): Float32Array | Float64Array => strip,
): Promise<Float32Array[]> {
  const { width, height } = sizeOfLattice(lattice);
  const channels = [0, 1, 2].map(() => new Float32Array(width * height));
  let done = 0;
  for await (const strip of stripsOf(cube, bands, lattice)) {
    const [pixels, mixed] = [strip.length / bands.length, mix(strip)];
    for (const [at, channel] of channels.entries()) channel.set(mixed.subarray(at * pixels, (at + 1) * pixels), done);
    done += pixels;
  }
  return channels;
}

function extentOf(channel: Float32Array): [low: number, high: number] {
  const sample = new Float32Array(Math.min(SAMPLED, channel.length));
  for (let at = 0; at < sample.length; at++) sample[at] = channel[Math.floor((at * channel.length) / sample.length)];
  const spared = Math.floor(OUTLIERS * sample.length);
  sample.sort();
  return [sample[spared], sample[sample.length - 1 - spared]];
}

function staysUnderWhite(channel: Float32Array): boolean {
  for (let at = 0; at < channel.length; at++) if (channel[at] > 1) return false;
  return true;
}

/** Fills every third byte of `data`. */
function drawChannel(values: Float32Array, [low, high]: number[], levels: Uint8Array, data: Uint8Array): void {
  const top = levels.length - 1;
  const gain = high > low ? top / (high - low) : 0;
  for (let at = 0; at < values.length; at++) {
    const level = (values[at] - low) * gain + 0.5;
    data[3 * at] = levels[level > top ? top : level > 0 ? level | 0 : 0];
  }
}

function pictureOf(channels: Float32Array[], lattice: Lattice, extents: number[][], levels: Uint8Array): Picture {
  const data = new Uint8Array(3 * channels[0].length);
  for (const [at, values] of channels.entries()) drawChannel(values, extents[at], levels, data.subarray(at));
  return { ...sizeOfLattice(lattice), data };
}

const levelsFor = (gamma: number): Uint8Array =>
  Uint8Array.from({ length: 4096 }, (_, at) => Math.round(255 * (at / 4095) ** (1 / gamma)));
const [LINEAR, LIFTED] = [levelsFor(1), levelsFor(GAMMA)];

/** Each channel over its own range, which shows the most detail. */
export function stretched(channels: Float32Array[], lattice: Lattice): Picture {
  return pictureOf(channels, lattice, channels.map(extentOf), LINEAR);
}

/** As a colour camera would show it. Reflectance keeps one scale, so that samples compare; other values fill the range. */
export async function renderCube(cube: Cube, lattice = latticeOver(cube)): Promise<Picture> {
  const channels = await channelsOf(cube, colourBands(cube), lattice);
  const brightestOf = (channel: Float32Array): number => {
    if (cube.quantity === 'counts') return extentOf(channel)[1];
    return staysUnderWhite(channel) ? 1 : Math.max(1, extentOf(channel)[1]);
  };
  const extent = [0, Math.max(...channels.map(brightestOf))];
  return pictureOf(channels, lattice, [extent, extent, extent], LIFTED);
}
