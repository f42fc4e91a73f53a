import { z } from 'zod';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import { compactTraining } from '../../learn/network/compactCnn.ts';
import { trainNetwork } from '../../learn/network/train.ts';
import { oneHot } from '../../learn/probabilities.ts';
import { type CropInput, sizeLike } from '../inputs.ts';
import type { Recipe, Samples, Trainer, TrainingSet } from '../recipe.ts';
import { picturesOf, readCrops } from './crops.ts';
import { type NetworkModel, networkModel } from './model.ts';

/** What is left out follows from the project. */
const settings = z.strictObject({
  /** Of a square with as many pixels as the crop. */
  side: z.number().int().min(32).max(256).multipleOf(16).optional(),
  epochs: z.number().int().min(1).max(1000).optional(),
  views: z.literal([1, 2, 4]).optional(),
  /** A limit for the whole run's training. */
  minutes: z.number().positive().optional(),
  gpu: z.boolean().default(false),
});

export interface NetworkTrainingSet extends TrainingSet {
  /** The length of this one fit, whether or not it carries on from a trial. */
  readonly epochs?: number;
  /** A limit for this one fit. */
  readonly seconds?: number;
  /** Others train at the same time. A step keeps only one core busy, so each takes one of the pool's threads. */
  readonly parallel?: boolean;
}

export interface CompactTrainer extends Trainer {
  fit(trainingSet: NetworkTrainingSet, task: Task): Promise<NetworkModel>;
}

/** Pictures shown in a training of the default length. */
const PICTURES = 120_000;
const [FEWEST_EPOCHS, MOST_EPOCHS] = [6, 150];
/** The length of a fit that carries on from a trial, as a share of the trial's. */
const CARRY_ON = 0.3;

/** Pieces that are not this much longer than wide have no axis to be turned level by. */
const SLENDER = 1.25;

function cropOf(samples: Samples, side: number): CropInput {
  const typical = samples.typicalSize();
  if (samples.subject === 'whole' || typical.width < SLENDER * typical.height) return { kind: 'crop', side };
  const { width, height } = sizeLike(typical, side ** 2, 8);
  return { kind: 'crop', side: width, height, align: true };
}

async function prepare(samples: Samples, given: z.output<typeof settings>, task: Task): Promise<CompactTrainer> {
  // Loose pieces are small, and a sorter sees hundreds in a frame.
  const loose = samples.subject === 'many';
  const { side = loose ? 64 : 128, views = loose ? 1 : 4, minutes = Infinity, gpu } = given;
  const fullEpochs =
    given.epochs ?? Math.max(FEWEST_EPOCHS, Math.min(MOST_EPOCHS, Math.round(PICTURES / samples.count)));
  const crops = await readCrops(samples, cropOf(samples, side), task);
  return {
    costly: true,
    async fit(trainingSet, task) {
      const { seed, checkpoint, targets, classCount = 0 } = trainingSet;
      const head = (trainingSet.head as NetworkModel | undefined)?.trained;
      const share = head ? CARRY_ON : 1;
      const { epochs = Math.ceil(fullEpochs * share), seconds = (60 * minutes * share) / (1 + CARRY_ON) } = trainingSet;
      const pictures = { ...picturesOf(crops, trainingSet.samples), targets: oneHot(targets, classCount) };
      const masked = samples.subject !== 'whole';
      const training = compactTraining(pictures, { epochs, masked, seed, before: head?.curves.loss.length });
      const hardware = trainingSet.parallel ? { gpu, threads: 1, run: samples.runGraph } : { gpu };
      const options = { ...hardware, seed, checkpoint, seconds, start: head?.weights };
      const { weights, curves } = await trainNetwork(training, options, task);
      for (const name of ['loss', 'error', 'rate'] as const) curves[name].unshift(...(head?.curves[name] ?? []));
      const chosen = { side, epochs: curves.loss.length, views };
      return networkModel(crops, { network: training.network, weights, curves, views: range(views), chosen });
    },
  };
}

export const compactCnn = {
  title: text('Compact network', '轻量卷积网络'),
  summary: text(
    'A small modern network, trained from scratch on colour pictures at any angle. It needs no download.',
    '从零训练的小型现代卷积网络，使用彩色图片，适应任意摆放角度，无需下载。',
  ),
  subjects: ['single', 'many', 'whole'],
  learns: ['classes'],
  settings,
  prepare,
} satisfies Recipe<typeof settings>;
