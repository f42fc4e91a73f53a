import { LabError } from '../../../shared/errors.ts';
import { openOnGpu } from '../../graph/gpu.ts';
import { openSession, type Session } from '../../graph/session.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { matrix } from '../matrix.ts';
import { likeliest } from '../probabilities.ts';
import type { Batch } from './batches.ts';
import type { Network, Weights } from './network.ts';
import { buildStep, nextName } from './step.ts';

export interface Machine {
  threads?: number;
  /** Trains on a graphics card if there is one that works. */
  gpu?: boolean;
}

/** How a batch fared before the network learned from it. */
export interface Outcome {
  loss: number;
  /** The share of the batch whose class was wrong. */
  error: number;
}

const scalar = (value: number): Tensor => ({ data: Float32Array.of(value), dims: [] });
const classesOf = ({ data, dims }: Tensor<Float32Array>): number[] => likeliest(matrix(dims[0], dims[1], data));

/** Runs training steps. The step's graph has fixed shapes, so it is built again when the pictures' side changes. */
export class Stepper {
  readonly #network: Network;
  readonly #machine: Machine;
  #open?: { side: number; session: Session };

  constructor(network: Network, machine: Machine) {
    this.#network = network;
    this.#machine = machine;
  }

  /** Brings `state`, the weights and whatever the optimisers keep beside them, one step on. Steps count from 0. */
  async step(state: Weights, batch: Batch, step: number, rate: number): Promise<Outcome> {
    const inputs = { ...batch, rate: scalar(rate), step: scalar(step + 1) };
    const [count, , side] = batch.pixels.dims;
    if (this.#open?.side !== side) {
      await this.close();
      const { model, memory } = buildStep(this.#network, { batch: count, side, classes: batch.targets.dims[1] });
      for (const [name, empty] of Object.entries(memory)) state[name] ??= empty;
      const { gpu, threads } = this.#machine;
      const session = await (gpu
        ? openOnGpu(model, { ...state, ...inputs }, threads)
        : openSession(model, { threads }));
      this.#open = { side, session };
    }
    const results = await this.#open.session.run({ ...state, ...inputs });
    const [loss] = results.loss.data;
    if (!Number.isFinite(loss)) {
      throw new LabError(
        'The network became unstable while training. Train again with another seed.',
        '网络在训练中发散。请更换随机种子后重新训练。',
      );
    }
    for (const name of Object.keys(state)) state[name] = results[nextName(name)] ?? state[name];
    const wanted = classesOf(batch.targets);
    return { loss, error: classesOf(results.scores).filter((given, slot) => given !== wanted[slot]).length / count };
  }

  async close(): Promise<void> {
    await this.#open?.session.close();
    this.#open = undefined;
  }
}
