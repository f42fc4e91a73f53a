import { isDeepStrictEqual } from 'node:util';
import type { Task } from '../../../shared/task.ts';
import { pick, range } from '../../../shared/vector.ts';
import type { Graph, Value } from '../../graph/graph.ts';
import { fromRows, type Matrix } from '../../learn/matrix.ts';
import { fitNovelty } from '../../learn/novelty.ts';
import type { Mapping } from '../../learn/transform.ts';
import { standardise } from '../../learn/transforms/scaling.ts';
import { type Descriptor, extractorFor, pictureDescriptor, pieceDescriptor } from '../../recipes/descriptor.ts';
import { type Input, pixelInput } from '../../recipes/inputs.ts';
import type { Model, Recipe } from '../../recipes/recipe.ts';
import { groupSplits } from '../../recipes/trainingSet.ts';
import { floatsOf } from '../../store/cache.ts';
import { graphExtraction } from '../../store/extraction.ts';
import type { Dataset } from '../dataset.ts';
import type { Grouping } from '../grouping.ts';
import { classesInDrawOrder, labelsOf } from '../samples/draw.ts';
import type { FeatureStore } from '../samples/featureStore.ts';

/** Enough to place the limit. Fewer where each costs the decoding of a picture. */
const MOST_DRAWN = { many: 1200, single: 400, whole: 200 };
const LEAST_OF_A_CLASS = 40;
const FOLDS = 5;
/** Of each of a cube's features, in its standard deviations. */
const CUBE_ALLOWANCE = 0.3;

/** What gives a model its output `novelty`. */
export interface Novelty {
  /** Read beside the model's own. */
  inputs: readonly Input[];
  /** `inputs` are the model's own, then those. */
  toGraph(graph: Graph, inputs: readonly Value[], description?: Value): Value;
}

/** Pictures are judged by one descriptor, whatever the model. Cubes are judged by the model's own features. */
export function planNovelty(
  features: FeatureStore,
  dataset: Dataset,
  grouping: Grouping,
  reads: Recipe['reads'],
): (model: Model, task: Task) => Promise<Novelty | undefined> {
  const classes = classesInDrawOrder(dataset);
  const each = Math.max(LEAST_OF_A_CLASS, Math.floor(MOST_DRAWN[dataset.subject] / classes.length));
  const drawn = classes.flatMap((members) => members.slice(0, each));

  function fit(rows: Matrix, allowances: Matrix): Mapping {
    const [targets, groups] = [pick(labelsOf(dataset), drawn), pick(grouping.groups, drawn)];
    const splits = groupSplits({ targets, groups, classCount: classes.length, seed: 0 }, FOLDS);
    return fitNovelty(rows, targets, splits, allowances);
  }

  async function ofCubes({ describe }: Model): Promise<Novelty | undefined> {
    if (!describe) return undefined;
    const rows = await describe(drawn);
    const scaling = standardise.fit({ rows, targets: drawn });
    const axes = range(rows.columns);
    const allowances = fromRows(axes.map((row) => axes.map((column) => CUBE_ALLOWANCE * Number(column === row))));
    const novelty = fit(scaling.apply(rows), allowances);
    return {
      inputs: [],
      toGraph: (graph, _, description) => novelty.toGraph(graph, scaling.toGraph(graph, description as Value)),
    };
  }
  if (reads === 'cube') return ofCubes;

  function planFor(descriptor: Descriptor): (task: Task) => Promise<Novelty['toGraph']> {
    const read = features.later(graphExtraction(extractorFor(descriptor)), pick(dataset.samples, drawn));
    return async (task) => {
      const novelty = fit(fromRows((await read(task)).map(floatsOf)), descriptor.allowances);
      return (graph, inputs) => novelty.toGraph(graph, descriptor.toGraph(graph, inputs));
    };
  }
  // Planned before training, so that each picture is decoded once for both.
  if (dataset.subject === 'whole') {
    const usual = pixelInput('whole');
    const planned = planFor(pictureDescriptor(usual));
    return async ({ inputs: [input] }, task) => {
      const finish = isDeepStrictEqual(input, usual) ? planned : planFor(pictureDescriptor(input));
      return { inputs: [], toGraph: await finish(task) };
    };
  }
  const descriptor = pieceDescriptor(dataset.subject);
  const finish = planFor(descriptor);
  return async ({ inputs: own }, task) => {
    const toGraph = await finish(task);
    return { inputs: descriptor.inputs, toGraph: (graph, inputs) => toGraph(graph, inputs.slice(own.length)) };
  };
}
