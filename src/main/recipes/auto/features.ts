import { text } from '../../../shared/text.ts';
import { DETAIL, featureTable } from '../composed/table.ts';
import { refitted } from '../crossFit.ts';
import { composed } from '../presets/composed.ts';
import { teaShape } from '../presets/teaShape.ts';
import type { CrossFit, Model, Recipe } from '../recipe.ts';
import type { AutoContext, Candidate } from './candidate.ts';
import { sideWithin } from './latency.ts';

/** The feature recipes, without the searches and studies that their papers ask for. */
const BRIEF = { folds: 3, studies: ['importance', 'scatter'] };
/** Co-occurrence and the like take five times as long as all of these. */
const QUICK = { features: ['shape', 'contour', 'wavelet', 'colour', 'grey-level'], reading: 'fit' };
const SIDES = [128, 96, 64, 48, 32, 16];

async function crossFitOf(recipe: Recipe, settings: object, { samples, task }: AutoContext): Promise<CrossFit> {
  return refitted((await recipe.prepare(samples, recipe.settings.parse({ ...BRIEF, ...settings }), task)).fit);
}

export function outlineCandidate(context: AutoContext): Candidate {
  const prepare = (): Promise<CrossFit> => crossFitOf(teaShape, { projection: 'none' }, context);
  const learns = context.samples.subject === 'whole' ? [] : teaShape.learns;
  return { name: 'tea-shape', title: teaShape.title, learns, prepare };
}

/** The features that take least time, at the largest side that keeps to a `share` of the line's, or else the smallest. */
export function quickFeatureCandidate(share: number, context: AutoContext): Candidate {
  const { samples, allowance, task } = context;
  async function modelAt(side: number): Promise<Pick<Model, 'inputs' | 'toGraph'>> {
    const composition = composed.settings.parse({ ...QUICK, side });
    const { inputs, toGraph } = await featureTable(samples.within([0]), composition, task);
    return { inputs, toGraph: (graph, values) => ({ result: toGraph(graph, values) }) };
  }
  async function prepare(): Promise<CrossFit> {
    const { width } = samples.typicalSize();
    const sides = SIDES.filter((side) => side <= DETAIL * width);
    const side = (await sideWithin(share * allowance.milliseconds, sides, modelAt, context)) ?? Math.min(...SIDES);
    return crossFitOf(composed, { ...QUICK, side }, context);
  }
  const title = text('Shape, colour and texture, in brief', '形态、颜色与纹理组合（精简）');
  return { name: 'composed:quick', title, learns: composed.learns, prepare };
}

export function featureCandidate(context: AutoContext): Candidate {
  const { title, learns } = composed;
  return { name: 'composed', title, learns, prepare: () => crossFitOf(composed, {}, context) };
}
