import { deserialize, serialize } from 'node:v8';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { Random } from '../random.ts';
import { Batches, type Pictures, type Showing } from './batches.ts';
import { type Network, startingWeights, type Weights } from './network.ts';
import { type Machine, Stepper } from './stepper.ts';

/** A network and the way to train it. `progress` runs from 0 to 1. */
export interface Course extends Showing {
  readonly network: Network;
  readonly epochs: number;
  /** The side at which pictures are shown. */
  side(progress: number): number;
  /** The factor for every optimiser's own rate. */
  rate(progress: number): number;
}

/** A place for a training's state that outlives the process. */
export interface Checkpoint {
  load(): Promise<Uint8Array | undefined>;
  save(state: Uint8Array): Promise<void>;
}

export interface TrainingOptions extends Machine {
  seed: number;
  /** The schedule is hurried so as to end within this time. A hurried training cannot be repeated exactly. */
  seconds?: number;
  /** Weights to carry on from. */
  start?: Weights;
  checkpoint?: Checkpoint;
}

/** One point an epoch. Loss and error are on the training pictures, as posed. */
type Curves = Record<'loss' | 'error' | 'rate', number[]>;

export interface Trained {
  weights: Weights;
  curves: Curves;
}

/** All that a training needs to carry on. */
interface State {
  steps: number;
  seconds: number;
  tensors: Weights;
  curves: Curves;
}

const CHECKPOINT_SECONDS = 30;
const REPORT_SECONDS = 0.5;

const STAGE = text('Training the network', '正在训练网络');

/** A cancelled training saves its checkpoint and throws. Asked again, it ends with the weights of an unbroken one. */
export async function trainNetwork(
  course: Course,
  pictures: Pictures,
  options: TrainingOptions,
  task: Task,
): Promise<Trained> {
  const { seed, seconds = Infinity, checkpoint, start = startingWeights(course.network, new Random(seed)) } = options;
  const saved = await checkpoint?.load();
  const state: State = saved
    ? deserialize(saved)
    : { steps: 0, seconds: 0, tensors: { ...start }, curves: { loss: [], error: [], rate: [] } };
  const batches = new Batches(pictures, course, seed);
  const total = course.epochs * batches.stepsPerEpoch;
  const began = performance.now() - 1000 * state.seconds;
  const progress = (): number => Math.min(1, Math.max(state.steps / total, state.seconds / seconds));
  const report = (): void =>
    task.report({ stage: STAGE, done: Math.round(progress() * total), total, curves: state.curves });
  const [saveIsDue, reportIsDue] = [every(CHECKPOINT_SECONDS), every(REPORT_SECONDS)];

  const stepper = new Stepper(course.network, options);
  try {
    while (progress() < 1 && !task.signal.aborted) {
      const rate = course.rate(progress());
      const outcome = await stepper.step(
        state.tensors,
        batches.at(state.steps, course.side(progress())),
        state.steps,
        rate,
      );
      record(state, { ...outcome, rate }, batches.stepsPerEpoch);
      state.steps++;
      state.seconds = (performance.now() - began) / 1000;
      if (reportIsDue() || progress() === 1) report();
      if (saveIsDue()) await checkpoint?.save(serialize(state));
    }
  } finally {
    await stepper.close();
  }
  // Saved at the end too, so that a run which is cancelled at a later stage does not train this again.
  await checkpoint?.save(serialize(state));
  task.signal.throwIfAborted();
  const weights = Object.fromEntries(Object.keys(start).map((name) => [name, state.tensors[name]]));
  return { weights, curves: state.curves };
}

/** Each point of a curve is the mean over its epoch's steps so far. */
function record({ steps, curves }: State, figures: Record<keyof Curves, number>, stepsPerEpoch: number): void {
  const epoch = Math.floor(steps / stepsPerEpoch);
  for (const name of ['loss', 'error', 'rate'] as const) {
    const mean = curves[name][epoch] ?? 0;
    curves[name][epoch] = mean + (figures[name] - mean) / ((steps % stepsPerEpoch) + 1);
  }
}

/** A test that passes at most once in so many seconds. */
function every(seconds: number): () => boolean {
  let last = performance.now();
  return () => {
    const due = performance.now() - last >= 1000 * seconds;
    if (due) last = performance.now();
    return due;
  };
}
