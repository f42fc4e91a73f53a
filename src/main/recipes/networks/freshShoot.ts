import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { SHOOT_SIDE, shootTraining } from '../../learn/network/freshShoot.ts';
import { trainNetwork } from '../../learn/network/train.ts';
import { oneHot } from '../../learn/probabilities.ts';
import type { Recipe } from '../recipe.ts';
import { picturesOf } from './crops.ts';
import { networkModel } from './model.ts';

const settings = z.strictObject({
  epochs: z.number().int().min(1).max(1000).default(80),
  /** Turned and mapped copies of each sample in an epoch. Left out, it follows from the number of samples. */
  copies: z.number().int().min(1).max(64).optional(),
  kernels: z.number().int().min(1).max(64).default(6),
  hidden: z.number().int().min(2).max(256).default(32),
});

/** The paper's three copies of 400 shoots. Its rate falls by the epoch, so a smaller project needs more copies. */
const PICTURES_AN_EPOCH = 1200;

export const freshShoot: Recipe<typeof settings> = {
  title: text('Fresh shoots: seven-layer network', '鲜叶分级：七层卷积网络'),
  summary: text(
    'The small network of Gao and others (2017), which sorts machine-picked shoots by their shape in grey.',
    '高震宇等（2017）的小型卷积神经网络，依据灰度图中的形态对机采鲜叶分级。',
  ),
  subjects: ['single', 'many', 'whole'],
  learns: ['classes'],
  settings,
  protocol: { title: text('A random fifth of the samples', '随机留出五分之一的样本'), split: 'random', testShare: 0.2 },
  async prepare(samples, given, task) {
    const input = { kind: 'crop', side: SHOOT_SIDE } as const;
    const crops = { input, reading: await samples.read(input, task) };
    const { copies = Math.min(16, Math.ceil(PICTURES_AN_EPOCH / samples.count)) } = given;
    const chosen = { ...given, copies };
    return {
      costly: true,
      async fit({ samples: rows, targets, classCount: classes = 0, seed, checkpoint }, task) {
        const training = shootTraining({ ...picturesOf(crops, rows), targets: oneHot(targets, classes) }, chosen);
        // Its steps are too small to share between threads, or to send to a graphics card.
        const trained = await trainNetwork(training, { seed, checkpoint, threads: 1 }, task);
        return networkModel(crops, { ...trained, network: training.network, views: [0], chosen });
      },
    };
  },
};
