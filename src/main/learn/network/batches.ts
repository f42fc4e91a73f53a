import { positionsByValue, range, sum } from '../../../shared/vector.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { type Matrix, rowOf } from '../matrix.ts';
import { likeliest } from '../probabilities.ts';
import { Random } from '../random.ts';

/** What a network learns from, and how. Samples are fetched as they are needed, so memory does not grow with their number. */
export interface BatchSource {
  /** For each sample, a 1 in the column of its class. */
  readonly targets: Matrix;
  readonly batch: number;
  /** How often an epoch shows each sample, on average. */
  readonly copies: number;
  /** The share of each target that is spread over all classes. */
  readonly smoothing: number;
  /** [channels, height, width], of one size for all samples at one `progress`, which runs from 0 to 1. */
  show(sample: number, progress: number, random: Random): Tensor<Uint8Array>;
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
  readonly #source: BatchSource;
  readonly #seed: number;
  readonly #classes: { members: number[]; shown: number; weight: number }[];
  #epoch = { number: -1, order: [] as { sample: number; weight: number }[] };

  constructor(source: BatchSource, seed: number) {
    this.#source = source;
    this.#seed = new Random(seed).below(2 ** 31);
    this.stepsPerEpoch = Math.ceil((source.targets.rows * source.copies) / source.batch);
    const classes = positionsByValue(likeliest(source.targets));
    const total = sum(classes.map(({ length }) => Math.sqrt(length)));
    this.#classes = classes.map((members) => {
      const share = Math.sqrt(members.length) / total;
      const shown = Math.ceil(share * this.stepsPerEpoch * source.batch);
      return { members, shown, weight: 1 / (share * classes.length) };
    });
  }

  at(step: number, progress: number): Batch {
    const { targets, batch, smoothing, show } = this.#source;
    const random = new Random(this.#seed + step);
    const first = (step % this.stepsPerEpoch) * batch;
    const drawn = this.#orderOf(Math.floor(step / this.stepsPerEpoch)).slice(first, first + batch);
    const shown = drawn.map(({ sample }) => show(sample, progress, random));
    const smoothed = (share: number): number => share * (1 - smoothing) + smoothing / targets.columns;
    const wanted = drawn.flatMap(({ sample, weight }) =>
      Array.from(rowOf(targets, sample), (share) => weight * smoothed(share)),
    );
    return {
      pixels: { data: Buffer.concat(shown.map(({ data }) => data)), dims: [batch, ...shown[0].dims] },
      targets: { data: Float32Array.from(wanted), dims: [batch, targets.columns] },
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
