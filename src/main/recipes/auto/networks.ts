import { together } from '../blended.ts';
import { averaged } from '../crossFit.ts';
import { compactCnn } from '../networks/compactCnn.ts';
import { type NetworkModel, VIEWS } from '../networks/model.ts';
import type { CrossFit, CrossFitted } from '../recipe.ts';
import { subsetOf } from '../trainingSet.ts';
import type { AutoContext, Candidate } from './candidate.ts';
import { latencyOf, sideWithin } from './latency.ts';

const SIDES = [128, 96, 64, 48, 32];
/** Loose pieces are small, and a frame has hundreds. */
const LOOSE_SIDE = 64;
/** A crop's side gains nothing past this many times the piece's own. */
const ENLARGEMENT = 1.5;
/** Pixels that networks learn from in a second, on two ordinary cores. */
const PACE = 1500 * 128 ** 2;
/** What a step costs whatever the crop's size, as pixels of each crop. */
const OVERHEAD = 48 ** 2;
/** Past this, more epochs only learn the samples by heart. */
const MOST_EPOCHS = 200;
/** Of the time left, which is all that remains to be done but for the blending. */
const ALLOWED = 0.9;

export interface NetworkShares {
  /** Of the run's time. */
  training: number;
  /** Of the line's. */
  line: number;
}

/** The largest at which one network keeps to `milliseconds`, found by timing each after a step of training; or the smallest. */
async function sideOf(milliseconds: number, context: AutoContext): Promise<number> {
  const { samples, task } = context;
  const { width, height } = samples.typicalSize();
  const most = Math.min(samples.subject === 'many' ? LOOSE_SIDE : Infinity, ENLARGEMENT * Math.sqrt(width * height));
  const quiet = { ...task, report: () => {} };
  const pair = subsetOf({ samples: [0, 1], targets: [0, 1], groups: [0, 1], classCount: 2, seed: 0 }, [0, 1]);
  async function modelAt(side: number): Promise<NetworkModel> {
    const trainer = await compactCnn.prepare(samples.within([0, 1]), { side, epochs: 1, views: 1, gpu: false }, quiet);
    return trainer.fit(pair, quiet);
  }
  const sides = SIDES.filter((side) => side <= most);
  return (await sideWithin(milliseconds, sides, modelAt, context)) ?? Math.min(...SIDES);
}

/** The first `count` networks, each on another mirror image. A fold has only its own, which looks at as many images. */
function committeeOf(networks: NetworkModel[], count: number): CrossFitted {
  const views = [...VIEWS.keys()];
  return {
    trials: networks.map((network) => network.withViews(views.slice(0, count))),
    model: together(networks.slice(0, count).map((network, at) => network.withViews([at % views.length]))),
  };
}

/** A network for each fold, and as many of them as the line has time for. */
export function networkCandidate(shares: NetworkShares, context: AutoContext): Candidate {
  const { samples, budget, allowance, task } = context;
  const milliseconds = shares.line * allowance.milliseconds;

  async function prepare(): Promise<CrossFit> {
    const side = await sideOf(milliseconds, context);
    const trainer = await compactCnn.prepare(samples, { side, views: 1, gpu: false }, task);
    const pictures = (shares.training * budget.seconds * PACE) / (side ** 2 + OVERHEAD);
    return async (trainingSet, splits, task) => {
      const shown = splits.reduce((total, { train }) => total + train.length, 0);
      const [epochs, seconds] = [
        Math.min(MOST_EPOCHS, Math.ceil(pictures / shown)),
        Math.max(1, ALLOWED * budget.left),
      ];
      const start = performance.now();
      const crossFit = averaged((fold, task) => trainer.fit({ ...fold, epochs, seconds, parallel: true }, task));
      const networks = (await crossFit(trainingSet, splits, task)).trials as NetworkModel[];
      budget.hurried ||= performance.now() - start > 1000 * seconds;
      const count = Math.floor(milliseconds / (await latencyOf(networks[0], context)));
      return committeeOf(networks, Math.max(1, count));
    };
  }
  return { name: 'compact-cnn', title: compactCnn.title, learns: compactCnn.learns, prepare };
}
