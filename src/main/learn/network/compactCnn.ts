import type { Size } from '../../../shared/geometry/outline.ts';
import { Random } from '../random.ts';
import type { Pictures } from './augmentation.ts';
import { convolution, normalisedConvolution } from './convolutions.ts';
import { meanAndPeak, relu, residual } from './layers.ts';
import { type Layer, type Network, type Parameter, sequence } from './network.ts';
import { adam, muon } from './optimisers.ts';
import { randomViews } from './randomAugmentation.ts';
import { type TrainingPlan, warmThenFall } from './train.ts';
import { whiteningBasis } from './whitening.ts';

export interface CompactPlan {
  epochs: number;
  /** Pieces on black, as against pictures that fill their frame. */
  masked: boolean;
  seed: number;
  /** The training carries on from a network that has had this many epochs. */
  before?: number;
}

const BATCH = 32;
/** The stem reads patches of this side, which do not overlap. */
const PATCH = 4;

function layers(pictures: Pictures, steps: number, seed: number): Network {
  // A kernel wanders as far in many short steps as in few long ones when the step shrinks with their root.
  // Their number is rounded to half an octave, so that folds of nearly one size have the same graph.
  const optimiser = muon(1.3 / 2 ** (Math.round(2 * Math.log2(steps)) / 4));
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

/** In whole patches, and with no fewer pixels than a square of 48, under which too little is left. */
function zoomed({ width, height }: Size, zoom: number): Size {
  const factor = Math.min(1, Math.max(zoom, 48 / Math.sqrt(width * height)));
  const scaled = (length: number): number => PATCH * Math.round((factor * length) / PATCH);
  return { width: scaled(width), height: scaled(height) };
}

export function compactTraining(pictures: Pictures, { epochs, masked, seed, before = 0 }: CompactPlan): TrainingPlan {
  const size = pictures.pictureOf(0);
  const steps = epochs * Math.ceil(pictures.targets.rows / BATCH);
  // A short training only adjusts what a longer one has learned. One that is as long may as well start over.
  const boldness = Math.min(1, epochs / before);
  // Early steps learn coarse things, for which a quarter of the pixels will do.
  const zoom = (progress: number): number => (boldness < 0.5 || progress >= 0.6 ? 1 : progress < 0.3 ? 0.5 : 0.75);
  const viewOf = randomViews(pictures, masked);
  return {
    network: layers(pictures, steps, seed),
    targets: pictures.targets,
    epochs,
    batch: BATCH,
    copies: 1,
    smoothing: 0.1,
    show: (sample, progress, random) => viewOf(sample, zoomed(size, zoom(progress)), random),
    rate: (progress) => boldness * warmThenFall(progress),
  };
}
