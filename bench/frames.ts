import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { renderScene } from '../src/main/devices/simulated/scenes.ts';
import { Random } from '../src/main/learn/random.ts';
import type { Picture } from '../src/main/vision/picture.ts';

export const FRAME_SIZE = { width: 2048, height: 1024 };
export const FRAME_MM_PER_PIXEL = 0.35;
const NOISE_LEVELS = 7;

/** A simulated frame of a sorter, with 200 pieces of leaf and stalk and a sensor's noise. */
export function sorterFrame(seed: number): Picture {
  const { picture } = renderScene('loose-tea', { seed, size: FRAME_SIZE, mmPerPixel: FRAME_MM_PER_PIXEL, count: 200 });
  const random = new Random(seed);
  const noisy = Uint8ClampedArray.from(
    picture.data,
    (level) => level + random.below(NOISE_LEVELS) - (NOISE_LEVELS >> 1),
  );
  return { ...FRAME_SIZE, data: new Uint8Array(noisy.buffer) };
}

/** Writes frames end to end for `load_frames` of peers/frames.py, and gives the file's path. */
export async function saveFrames(folder: string, frames: Picture[]): Promise<string> {
  const path = join(folder, 'frames.rgb');
  await writeFile(
    path,
    frames.map((frame) => frame.data),
  );
  return path;
}
