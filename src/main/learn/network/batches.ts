import { positionsByValue, range, sum } from '../../../shared/vector.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { type Matrix, rowOf } from '../matrix.ts';
import { likeliest } from '../probabilities.ts';
import { Random } from '../random.ts';
import { drawPose, type Pose, type Square } from './poses.ts';

/** What a network learns from. Pictures are fetched as they are needed, so memory does not grow with their number. */
export interface Pictures {
  pictureOf(sample: number): Square;
  /** For each sample, the probability of each class: a single 1 for a label, or a teacher's soft answer. */
  readonly targets: Matrix;
}

/** How samples are put before the network. */
export interface Showing {
  readonly batch: number;
  /** How often an epoch shows each sample, on average. */
  readonly copies: number;
  /** The share of each target that is spread over all classes. */
  readonly smoothing: number;
  pose(picture: Square, random: Random): Pose;
}

export interface Batch {
  pixels: Tensor<Uint8Array>;
  targets: Tensor<Float32Array>;
}

/**
 * The batch of any step, from the seed alone, so a resumed training sees what an unbroken one would have.
 *
 * Every class weighs the same. Half of that comes from showing rare classes more often, in proportion to the root of
 * their size, and half from weighting the loss: either alone would repeat a few pictures, or lean on them, too hard.
 */
export class Batches {
  readonly stepsPerEpoch: number;
  readonly #pictures: Pictures;
  readonly #showing: Showing;
  readonly #seed: number;
  readonly #classes: { members: number[]; shown: number; weight: number }[];
  #epoch = { number: -1, order: [] as { sample: number; weight: number }[] };

  constructor(pictures: Pictures, showing: Showing, seed: number) {
    this.#pictures = pictures;
    this.#showing = showing;
    this.#seed = new Random(seed).below(2 ** 31);
    this.stepsPerEpoch = Math.ceil((pictures.targets.rows * showing.copies) / showing.batch);
    const classes = positionsByValue(likeliest(pictures.targets));
    const total = sum(classes.map(({ length }) => Math.sqrt(length)));
    this.#classes = classes.map((members) => {
      const share = Math.sqrt(members.length) / total;
      const shown = Math.ceil(share * this.stepsPerEpoch * showing.batch);
      return { members, shown, weight: 1 / (share * classes.length) };
    });
  }

  at(step: number, side: number): Batch {
    const { batch, smoothing, pose } = this.#showing;
    const classes = this.#pictures.targets.columns;
    const random = new Random(this.#seed + step);
    const size = 3 * side * side;
    const [pixels, targets] = [new Uint8Array(batch * size), new Float32Array(batch * classes)];
    const order = this.#orderOf(Math.floor(step / this.stepsPerEpoch));
    for (let slot = 0; slot < batch; slot++) {
      const { sample, weight } = order[(step % this.stepsPerEpoch) * batch + slot];
      const picture = this.#pictures.pictureOf(sample);
      drawPose(picture, pose(picture, random), new Uint8ClampedArray(pixels.buffer, slot * size, size), side);
      const target = rowOf(this.#pictures.targets, sample);
      targets.set(
        target.map((share) => weight * (share * (1 - smoothing) + smoothing / classes)),
        slot * classes,
      );
    }
    return {
      pixels: { data: pixels, dims: [batch, 3, side, side] },
      targets: { data: targets, dims: [batch, classes] },
    };
  }

  #orderOf(number: number): { sample: number; weight: number }[] {
    if (this.#epoch.number !== number) {
      const random = new Random(this.#seed - number - 1);
      const entries = this.#classes.flatMap(({ members, shown, weight }) => {
        const queue = random.shuffled(members);
        return range(shown).map((place) => ({ sample: queue[place % queue.length], weight }));
      });
      this.#epoch = { number, order: random.shuffled(entries) };
    }
    return this.#epoch.order;
  }
}
