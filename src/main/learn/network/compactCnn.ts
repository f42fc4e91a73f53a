import { Random } from '../random.ts';
import type { Pictures } from './batches.ts';
import { convolution, normalisedConvolution } from './convolutions.ts';
import { piecePose, scenePose } from './jitter.ts';
import { meanAndPeak, relu, residual } from './layers.ts';
import { type Layer, type Network, type Parameter, sequence } from './network.ts';
import { adam, muon } from './optimisers.ts';
import type { Course } from './train.ts';
import { whiteningBasis } from './whitening.ts';

export interface CompactPlan {
  /** A multiple of 16. */
  side: number;
  epochs: number;
  /** Pieces on black, as against pictures that fill their frame. */
  masked: boolean;
  seed: number;
  /** The training carries on from a trained network's weights. */
  warm?: boolean;
}

const BATCH = 32;
/** The stem reads patches of this side, which do not overlap. */
const PATCH = 4;

function layers(pictures: Pictures, steps: number, seed: number): Network {
  // A kernel wanders as far in many short steps as in few long ones when the step shrinks with their root.
  const optimiser = muon(1.3 / Math.sqrt(steps));
  const biases = adam(0.01);
  const block = (name: string, inputs: number, outputs: number, stride: number): Layer =>
    sequence(normalisedConvolution({ name, inputs, outputs, size: 3, stride, pad: 1, optimiser }, biases), relu);
  const { rows, values } = whiteningBasis(pictures, PATCH, new Random(seed));
  const whitening: Parameter = { name: 'stem.whitening', dims: [rows, rows], start: (_, at) => values[at] };
  const stem = { name: 'stem', inputs: 3, outputs: 32, size: PATCH, stride: PATCH, pad: 0, optimiser };
  const scores = { name: 'scores', inputs: 128, outputs: pictures.targets.columns, size: 1, stride: 1, pad: 0 };
  return {
    stem: sequence(normalisedConvolution(stem, biases, whitening), relu),
    stage1: block('stage1', 32, 48, 2),
    stage2: sequence(block('stage2', 48, 64, 2), residual(block('stage2.refine', 64, 64, 1))),
    stage3: block('stage3', 64, 128, 2),
    pooled: meanAndPeak,
    output: convolution({ ...scores, optimiser: adam(0.003) }, 0.1),
  };
}

export function compactCourse(pictures: Pictures, { side, epochs, masked, seed, warm }: CompactPlan): Course {
  const steps = epochs * Math.ceil(pictures.targets.rows / BATCH);
  // Early steps learn coarse things, for which a quarter of the pixels will do. Under 48 a side, too little is left.
  const zoom = (progress: number): number => (warm || progress >= 0.6 ? 1 : progress < 0.3 ? 0.5 : 0.75);
  return {
    network: layers(pictures, steps, seed),
    epochs,
    batch: BATCH,
    copies: 1,
    smoothing: 0.1,
    pose: masked ? piecePose : scenePose,
    side: (progress) => Math.max(Math.min(side, 48), side * zoom(progress)),
    rate: (progress) => (warm ? 0.25 : 1) * Math.min(0.1 + progress / 0.03, 1 - progress),
  };
}
