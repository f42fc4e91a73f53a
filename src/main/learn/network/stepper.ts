import { LabError } from '../../../shared/errors.ts';
import { type GraphJob, type GraphRunner, inSharedMemory, runGraph } from '../../graph/runner.ts';
import type { Tensor } from '../../graph/tensor.ts';
import { hashOf } from '../../hash.ts';
import { matrix } from '../matrix.ts';
import { likeliest } from '../probabilities.ts';
import type { Batch } from './batches.ts';
import type { Network, Weights } from './network.ts';
import { buildStep, classLoss, type Loss, nextName } from './step.ts';

export interface Hardware extends Pick<GraphJob, 'threads' | 'gpu'> {
  /** By default, steps run on this thread. */
  run?: GraphRunner;
}

/** How a batch fared before the network learned from it. */
export interface BatchResult {
  loss: number;
  /** The share of the batch whose class was wrong. */
  error: number;
}

const scalar = (value: number): Tensor => ({ data: Float32Array.of(value), dims: [] });
const classesOf = ({ data, dims }: Tensor<Float32Array>): number[] => likeliest(matrix(dims[0], dims[1], data));

/** Runs training steps. The step's graph has fixed shapes, so it is built again when the pictures' size changes. */
export class Stepper {
  readonly #network: Network;
  readonly #hardware: Hardware;
  readonly #loss: Loss;
  #built?: { shape: string; key: string; model: Uint8Array };

  constructor(network: Network, hardware: Hardware, loss: Loss = classLoss) {
    this.#loss = loss;
    this.#network = network;
    this.#hardware = hardware;
  }

  /** Brings `state`, the weights and whatever the optimisers keep beside them, one step on. Steps count from 0. */
  async step(state: Weights, batch: Batch, step: number, rate: number): Promise<BatchResult> {
    const { run = runGraph, threads, gpu } = this.#hardware;
    const shape = batch.pixels.dims.join();
    if (this.#built?.shape !== shape) {
      const { model, memory } = buildStep(this.#network, batch.pixels.dims, this.#loss);
      for (const [name, empty] of Object.entries(memory)) state[name] ??= empty;
      // Trainings of the same graph share its session, which holds a hundred megabytes.
      this.#built = { shape, key: hashOf(model), model: inSharedMemory(model) };
    }
    const inputs = { ...state, ...batch, rate: scalar(rate), step: scalar(step + 1) };
    const { key, model } = this.#built;
    const results = await run({ key, model, inputs, threads, gpu });
    const [loss] = results.loss.data;
    if (!Number.isFinite(loss)) {
      throw new LabError(
        'The network became unstable while training. Train again with another seed.',
        '网络在训练中发散。请更换随机种子后重新训练。',
      );
    }
    for (const name of Object.keys(state)) state[name] = results[nextName(name)] ?? state[name];
    if (!results.scores) return { loss, error: 0 };
    const wanted = classesOf(batch.targets);
    const wrong = classesOf(results.scores).filter((given, slot) => given !== wanted[slot]);
    return { loss, error: wrong.length / wanted.length };
  }
}
