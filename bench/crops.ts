import { renderScene, SCENES } from '../src/main/devices/simulated/scenes.ts';
import { NO_CHECKPOINT } from '../src/main/learn/network/train.ts';
import type { Samples, TrainingSet } from '../src/main/recipes/recipe.ts';
import { cropPiece } from '../src/main/vision/crop.ts';
import { findPieces } from '../src/main/vision/findPieces.ts';
import type { Picture } from '../src/main/vision/picture.ts';
import { segmentationSchema } from '../src/shared/segmentation.ts';
import { pick, range } from '../src/shared/vector.ts';

/** Labelled crops in memory, for putting a network to work without a workspace. */
export interface CropSet {
  crops: Uint8Array[];
  labels: number[];
  lots: number[];
}

export function cropOf(picture: Picture, side: number, segmentation = segmentationSchema.parse({})): Uint8Array {
  const [piece] = findPieces(picture, 'single', segmentation);
  return cropPiece(picture, piece, { width: side, height: side }).data;
}

/** The six classes in turn, in lots of 24, found by the difference of green and red. */
export function simulatedShoots(count: number, side: number): CropSet {
  const { classes } = SCENES['fresh-shoot'];
  const segmentation = segmentationSchema.parse({ channel: 'green-red' });
  const labels = range(count).map((sample) => sample % classes.length);
  const lots = range(count).map((sample) => Math.floor(sample / 24));
  const crops = labels.map((label, seed) => {
    const options = { seed, size: { width: 320, height: 240 }, classes: [classes[label]], lot: lots[seed] };
    return cropOf(renderScene('fresh-shoot', options).picture, side, segmentation);
  });
  return { crops, labels, lots };
}

export function samplesOf({ crops }: CropSet): Samples {
  const unused = (): never => {
    throw new Error('A network reads nothing but crops');
  };
  return {
    count: crops.length,
    subject: 'single',
    read: async () => ({ take: (samples) => Buffer.concat(pick(crops, samples)) }),
    typicalSize: () => ({ width: 1, height: 1 }),
    backbones: [],
    extract: unused,
    later: unused,
    scan: unused,
    runFold: unused,
    runGraph: unused,
    insightOf: unused,
    cubeFacts: unused,
    within: unused,
  };
}

export function lessonOf({ labels, lots }: CropSet, samples: readonly number[], seed = 0): TrainingSet {
  return {
    samples,
    targets: pick(labels, samples),
    classCount: new Set(labels).size,
    groups: pick(lots, samples),
    splits: () => [],
    seed,
    purpose: 'trial',
    checkpoint: NO_CHECKPOINT,
  };
}
