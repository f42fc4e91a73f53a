import type { Task } from '../../../shared/task.ts';
import type { FoldRunner } from '../../learn/evaluation/fold.ts';
import { searchGrid } from '../../learn/evaluation/search.ts';
import { joinColumns, type Matrix, mapValues, takeRows } from '../../learn/matrix.ts';
import { acrossGrid, fitPipeline, type Pipeline } from '../../learn/pipeline.ts';
import { cellsOf } from '../../learn/settings.ts';
import type { Mapping } from '../../learn/transform.ts';
import { extractorFor, pieceDescriptor } from '../../recipes/descriptor.ts';
import type { Model, Samples, TrainingSet } from '../../recipes/recipe.ts';

const FOLDS = 3;
/** From this many numbers on, one split tells the settings apart, and three would take minutes for five fields. */
const LARGE = 200_000;

const linear = (name: 'logistic' | 'ridge', cells: Parameters<typeof cellsOf>[0]): Pipeline[] =>
  acrossGrid({ transforms: [{ name: 'standardise' }], learner: { name } }, cellsOf(cells));

const OF_CHOICES = linear('logistic', { c: [0.003, 0.03, 0.3, 3], tolerance: [1e-3], maxSteps: [60] });
const OF_NUMBERS = linear('ridge', { alpha: [3000, 300, 30, 3, 0.1] });

/**
 * Adds a piece's colour, contrast and shape to a model's features. A model that was chosen for its classes may read
 * the outline alone, and a field such as ripeness would have nothing to rest on.
 */
export async function planWidening({ inputs }: Model, samples: Samples, task: Task): Promise<(model: Model) => Model> {
  if (samples.subject === 'whole' || inputs.some(({ kind }) => kind === 'bands')) return (model) => model;
  const descriptor = pieceDescriptor(samples.subject);
  const rows = await samples.extract(extractorFor(descriptor), task);
  return (model) => ({
    ...model,
    inputs: [...model.inputs, ...descriptor.inputs],
    describe: async (some) =>
      joinColumns([...(model.describe ? [await model.describe(some)] : []), takeRows(rows, some)]),
    toGraph(graph, values) {
      const { description, ...outputs } = model.toGraph(graph, values.slice(0, model.inputs.length));
      const added = descriptor.toGraph(graph, values.slice(model.inputs.length));
      return { ...outputs, description: description ? graph.concat([description, added], 1) : added };
    },
  });
}

/**
 * From the features that a model computes anyway to one field's probabilities or number. It is linear, so it adds next
 * to nothing to a piece's time.
 * @param rows The features of the training set's samples.
 */
export async function fitHead(rows: Matrix, trainingSet: TrainingSet, runFold: FoldRunner): Promise<Mapping> {
  const { targets, classCount } = trainingSet;
  const examples = { rows, targets, classCount };
  const candidates = classCount === undefined ? OF_NUMBERS : OF_CHOICES;
  const splits = trainingSet.splits(FOLDS).slice(0, rows.values.length < LARGE ? FOLDS : 1);
  const pipeline = splits.length > 0 ? (await searchGrid(candidates, examples, splits, runFold)).best : candidates[2];
  const { predict, toGraph } = fitPipeline(pipeline, examples);
  if (classCount !== undefined || targets.some((target) => target < 0)) return { apply: predict, toGraph };
  // No leaf has less than no damage.
  return {
    apply: (features) => mapValues(predict(features), (value) => Math.max(0, value)),
    toGraph: (graph, features) => graph.op('Relu', [toGraph(graph, features)]),
  };
}
