import type { Task } from '../../../shared/task.ts';
import { sizeOf } from '../../graph/tensor.ts';
import type { Pictures, RgbImage } from '../../learn/network/augmentation.ts';
import { type CropInput, type InputData, layoutOf } from '../inputs.ts';
import type { Samples, StoredTensors } from '../recipe.ts';

/** A project's samples as crops. */
export interface Crops {
  readonly input: CropInput;
  readonly reading: StoredTensors;
  /** With no more pixels than a camera of half the resolution would give. Absent where that is about as many. */
  readonly coarse?: Crops;
}

/** A crop with more than this share of another's side looks the same to a network. */
const ALIKE = 0.9;
const LEAST_SIDE = 8;

/** Crops are kept in memory up to this size. Fetching one from the cache takes as long as augmenting it. */
const MOST_HELD_BYTES = 128e6;

async function read(samples: Samples, input: CropInput, task: Task): Promise<Crops> {
  const stored = await samples.read(input, task);
  if (samples.count * sizeOf(layoutOf(input).shape) > MOST_HELD_BYTES) return { input, reading: stored };
  const held: InputData[] = [];
  function take(some: readonly number[]): InputData {
    if (some.length !== 1) return stored.take(some);
    held[some[0]] ??= stored.take(some);
    return held[some[0]];
  }
  return { input, reading: { take } };
}

export async function readCrops(samples: Samples, input: CropInput, task: Task): Promise<Crops> {
  const { side, height = side } = input;
  const typical = samples.typicalSize();
  const share = Math.max(typical.width / side, typical.height / height) / 2;
  const crops = await read(samples, input, task);
  if (share > ALIKE) return crops;
  const shrunk = (length: number): number => Math.round(length * Math.max(share, LEAST_SIDE / Math.min(side, height)));
  const small = { ...input, side: shrunk(side), height: shrunk(height) };
  return { ...crops, coarse: await read(samples, small, task) };
}

/** The crops of `samples`, by their places in that list. */
export function picturesOf(crops: Crops, samples: readonly number[]): Omit<Pictures, 'targets'> {
  const from =
    ({ input: { side, height = side }, reading }: Crops) =>
    (place: number): RgbImage => ({ data: reading.take([samples[place]]) as Uint8Array, width: side, height });
  return { pictureOf: from(crops), coarseOf: crops.coarse && from(crops.coarse) };
}
