import { setImmediate } from 'node:timers/promises';
import { upperMedian } from '../../../shared/percentiles.ts';
import type { Task } from '../../../shared/task.ts';
import { type Text, text } from '../../../shared/text.ts';
import type { Batch } from '../../learn/network/batches.ts';
import { startingWeights, type Weights } from '../../learn/network/network.ts';
import { Stepper } from '../../learn/network/stepper.ts';
import { warmThenFall } from '../../learn/network/train.ts';
import type { Random } from '../../learn/random.ts';
import { measure } from '../../vision/measure.ts';
import { type Annotation, knownIn } from './annotations.ts';
import { cropBatch } from './crops.ts';
import { exportFinder, finderNetwork, pixelLoss } from './network.ts';
import { pastedPile } from './piles.ts';
import type { TrainingScene } from './scenes.ts';

/** The network sees a typical piece at no less than so many pixels: the root of its area, and its thickness. */
const [SIZE, THICKNESS] = [16, 5.5];
const [FIRST_PILES, STEPS_A_PILE, STEPS_A_REPORT] = [8, 20, 20];
const STAGE = text('Learning to find pieces', '正在学习查找物料');

/** The picture's pixels to one of the network's: the least scale at which its pieces can still be told apart. */
export function stepFor(annotations: Annotation[]): number {
  const steps = annotations.flatMap(knownIn).map((piece) => {
    const { area, perimeter } = measure(piece);
    return Math.min(Math.sqrt(area) / SIZE, (2 * area) / perimeter / THICKNESS);
  });
  return Math.max(1, Math.round(100 * upperMedian(steps)) / 100);
}

export interface FinderFit {
  weights: Weights;
  model: Uint8Array;
}

export interface FinderSchedule {
  steps: number;
  /** The schedule is hurried so as to end within this time. */
  seconds: number;
  /** Weights to adjust, in smaller steps. */
  start?: Weights;
}

/** What the network is to learn. */
interface MapsTask {
  kinds: number;
  stage: Text;
  draw(step: number): Batch;
}

export async function fitMaps(
  { kinds, stage, draw }: MapsTask,
  { steps, seconds, start }: FinderSchedule,
  random: Random,
  task: Task,
): Promise<FinderFit> {
  const began = performance.now();
  const network = finderNetwork(start ? 40 * steps : steps, kinds);
  const weights = { ...(start ?? startingWeights(network, random)) };
  const stepper = new Stepper(network, { threads: 1 }, pixelLoss);
  for (let step = 0, progress = 0; progress < 1; step++) {
    if (step % STEPS_A_REPORT === 0) {
      task.report({ stage, done: Math.round(progress * steps), total: steps });
      await setImmediate();
      task.signal.throwIfAborted();
    }
    await stepper.step(weights, draw(step), step, warmThenFall(progress));
    progress = Math.max((step + 1) / steps, (performance.now() - began) / 1000 / seconds);
  }
  return { weights, model: exportFinder(network, weights, kinds) };
}

/** Half of each batch is of the scenes, and half of piles pasted from them. */
export function fitFinder(
  scenes: TrainingScene[],
  schedule: FinderSchedule,
  random: Random,
  task: Task,
): Promise<FinderFit> {
  const piles: TrainingScene[] = [];
  function draw(step: number): Batch {
    while (piles.length < FIRST_PILES + Math.floor(step / STEPS_A_PILE)) piles.push(pastedPile(scenes, random));
    return cropBatch([scenes, piles], random);
  }
  return fitMaps({ kinds: 1, stage: STAGE, draw }, schedule, random, task);
}
