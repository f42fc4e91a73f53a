import { product, reshape } from '../../graph/gradients/arithmetic.ts';
import type { Random } from '../random.ts';
import {
  type Augmentation,
  drawAugmented,
  IDENTITY,
  moved,
  type Pictures,
  type RgbImage,
  refitted,
  shear,
  stretch,
  turn,
} from './augmentation.ts';
import { convolution } from './convolutions.ts';
import { radialBasis, subsampling, tanh } from './layers.ts';
import { type Layer, type Network, sequence } from './network.ts';
import { adam } from './optimisers.ts';
import type { TrainingPlan } from './train.ts';

// The network of Gao, Wang, Liu, Zhang and Xia (2017), doi 10.6041/j.issn.1000-1298.2017.07.007, who find a shoot on a
// black turntable by green minus red. The text that we had lacks their formulas and figures, so the maps' sizes, F6's
// width, the grey, the copies, the loss (cross-entropy of softmax(−distance)) and Adam at their rate are our choices.

export const SHOOT_SIDE = 95;

export interface ShootPlan {
  /** Kernels in each of C1, C3 and C5. */
  kernels: number;
  /** Units in F6. */
  hidden: number;
  epochs: number;
  /** Turned and mapped copies of each sample in an epoch. */
  copies: number;
}

/** Rec. 601 luma, times 3, which takes a fresh leaf on black to about 1. */
const LUMA = [0.299, 0.587, 0.114].map((share) => 3 * share);

const grey: Layer = {
  parameters: [],
  trace({ graph }, maps) {
    const [, side, , batch] = maps.dims;
    const weights = { value: graph.floats(LUMA, [1, 3]), dims: [1, 3] };
    return reshape(graph, product(graph, weights, reshape(graph, maps, [3, side * side * batch])), [
      1,
      side,
      side,
      batch,
    ]);
  },
  export: ({ graph }, maps) => graph.op('Conv', [maps, graph.floats(LUMA, [1, 3, 1, 1])]),
};

function layers({ kernels, hidden }: ShootPlan, classes: number): Network {
  // The schedule below is the whole rate.
  const optimiser = adam(1);
  const convolved = (name: string, inputs: number, outputs: number, size: number): Layer =>
    sequence(convolution({ name, inputs, outputs, size, stride: size > 1 ? 2 : 1, pad: 0, optimiser }), tanh);
  const pooled = (name: string): Layer => sequence(subsampling(name, kernels, optimiser), tanh);
  return {
    input: grey,
    C1: convolved('C1', 1, kernels, 5),
    S2: pooled('S2'),
    C3: convolved('C3', kernels, kernels, 5),
    S4: pooled('S4'),
    C5: convolved('C5', kernels, kernels, 5),
    F6: convolved('F6', kernels, hidden, 1),
    output: radialBasis('output', hidden, classes, optimiser),
  };
}

/** Turned by a multiple of 45°; half of the copies are mirrored, and half are sheared. */
function augmentation(picture: RgbImage, random: Random): Augmentation {
  const mirror = stretch(random.below(2) ? 1 : -1, 1);
  const slant = shear(random.below(2) * random.between(-0.25, 0.25));
  return refitted(moved(IDENTITY, mirror, turn((random.below(8) * Math.PI) / 4), slant), picture);
}

export function shootTraining({ pictureOf, targets }: Pictures, plan: ShootPlan): TrainingPlan {
  return {
    network: layers(plan, targets.columns),
    targets,
    epochs: plan.epochs,
    batch: 8,
    copies: plan.copies,
    smoothing: 0,
    show(sample, _, random) {
      const picture = pictureOf(sample);
      return drawAugmented(picture, augmentation(picture, random), picture);
    },
    rate: (progress) => Math.max(0.00005, 0.001 * 0.941844921 ** Math.floor(progress * plan.epochs + 1e-9)),
  };
}
