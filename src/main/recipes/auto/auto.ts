import { z } from 'zod';
import type { Subject } from '../../../shared/segmentation.ts';
import { text } from '../../../shared/text.ts';
import { crossTrainer } from '../crossFit.ts';
import type { Recipe } from '../recipe.ts';
import { labCandidates, lineCandidate } from './backbones.ts';
import { Budget } from './budget.ts';
import type { Allowance, AutoContext, Candidate } from './candidate.ts';
import { featureCandidate, outlineCandidate, quickFeatureCandidate } from './features.ts';
import { networkCandidate } from './networks.ts';
import { compare, select } from './selection.ts';

const settings = z.strictObject({
  /** For the whole run. */
  minutes: z.number().positive().max(1440).default(10),
  /** For each piece, on one thread. The run then has one model, which keeps to it. */
  milliseconds: z.number().positive().optional(),
  /** What a sorter's budget leaves for each piece, cropping included. It binds only the line's model. */
  sorterMilliseconds: z.number().positive().optional(),
});

/** Until a sorter is known. A frame of 200 loose pieces then takes 30 ms. */
const USUAL_MILLISECONDS: Record<Subject, number> = { whole: 2, single: 2, many: 0.15 };
/** From fewer samples a network learns little from scratch. */
const ENOUGH_FOR_NETWORKS = 200;
/** Of the line's time. What a missing one leaves goes to the next. */
const LINE_SHARES = { backbone: 0.58, networks: 0.28, features: 0.08 };
/** Of the run's time, for the networks, with and without a large backbone to pay for. */
const [SHARED_TRAINING, SOLE_TRAINING] = [0.3, 0.6];

function allowanceOf({ milliseconds, sorterMilliseconds }: z.output<typeof settings>, subject: Subject): Allowance {
  if (milliseconds) return { milliseconds, withCropping: false, binding: true };
  const withCropping = sorterMilliseconds !== undefined;
  return { milliseconds: sorterMilliseconds ?? USUAL_MILLISECONDS[subject], withCropping, binding: false };
}

/** The cheapest to train come first, and last the networks, which can make do with whatever time is left. */
function candidatesOf(
  small: Candidate | undefined,
  large: Candidate[],
  ofClasses: boolean,
  context: AutoContext,
): Candidate[] {
  const line = LINE_SHARES.networks + (small ? 0 : LINE_SHARES.backbone);
  const training = large.length > 0 ? SHARED_TRAINING : SOLE_TRAINING;
  const networks =
    ofClasses && context.samples.count >= ENOUGH_FOR_NETWORKS && networkCandidate({ training, line }, context);
  return [
    outlineCandidate(context),
    quickFeatureCandidate(LINE_SHARES.features + (networks ? 0 : line), context),
    // Beside any network, the slow features add nothing.
    !small && !networks && large.length === 0 && featureCandidate(context),
    small,
    ...large,
    networks,
  ].filter((candidate) => !!candidate);
}

export const auto: Recipe<typeof settings> = {
  title: text('Auto', '自动'),
  summary: text(
    'Tries what suits the project. Ends with a model quick enough for a sorter and, where it is clearly better, a slower one for the lab.',
    '尝试适合本项目的各种方案，得到一个分选机来得及运行的模型；若较慢的模型明显更准，也一并保留，供实验室使用。',
  ),
  subjects: ['whole', 'single', 'many'],
  learns: ['classes', 'number'],
  settings,
  async prepare(samples, given, task) {
    const context = {
      samples,
      budget: new Budget(given.minutes),
      allowance: allowanceOf(given, samples.subject),
      task,
    };
    const [small, large] = [await lineCandidate(LINE_SHARES.backbone, context), await labCandidates(context)];
    return crossTrainer(async (trainingSet, ...rest) => {
      const candidates = candidatesOf(small, large, trainingSet.classCount !== undefined, context);
      return select(await compare(candidates, context, trainingSet, ...rest), context);
    });
  },
};
