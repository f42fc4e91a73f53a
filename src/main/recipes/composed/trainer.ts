import { range } from '../../../shared/vector.ts';
import type { Value } from '../../graph/graph.ts';
import { type FoldRunner, type InsightRunner, insightOf } from '../../learn/evaluation/fold.ts';
import type { Split } from '../../learn/evaluation/splits.ts';
import type { Examples } from '../../learn/examples.ts';
import { columnMeans, fromRows, type Matrix, rowOf, stackRows, takeRows } from '../../learn/matrix.ts';
import { fitPipeline } from '../../learn/pipeline.ts';
import { Random } from '../../learn/random.ts';
import { TRANSFORMS } from '../../learn/registry.ts';
import type { Model, Trainer, TrainingSet } from '../recipe.ts';
import { atMost } from '../trainingSet.ts';
import { choose } from './choose.ts';
import type { Method } from './composition.ts';
import { study } from './studies.ts';
import type { FeatureTable } from './table.ts';
import { VARIATIONS } from './variations.ts';

/** For work that is done many times over: each trial's own search, and the report's curves. */
const FEW_FOLDS = 3;
/** Every fold of every search carries a copy of the rows, and a model this small has little to gain from more. */
const MOST_ROWS = 20_000;

/** For the search, whose time more rows would multiply: each sample's rows as taken, or in one variation. */
function variedInPlace(examples: Examples, { varied, patches }: FeatureTable, { samples }: TrainingSet): Examples {
  if (!varied) return examples;
  const copies = Map.groupBy(range(varied.owners.length), (row) => varied.owners[row]);
  const rows = range(examples.rows.rows).map((row) => {
    const place = Math.floor(row / patches);
    const turn = new Random(samples[place]).below(VARIATIONS + 1);
    const copy = turn < VARIATIONS ? copies.get(samples[place])?.[(row % patches) * VARIATIONS + turn] : undefined;
    return copy === undefined ? rowOf(examples.rows, row) : rowOf(varied.rows, copy);
  });
  return { ...examples, rows: fromRows(rows) };
}

function withVaried(examples: Examples, { varied }: FeatureTable, { samples, targets }: TrainingSet): Examples {
  if (!varied) return examples;
  const targetOf = new Map(samples.map((sample, at) => [sample, targets[at]]));
  const kept = range(varied.owners.length).filter((row) => targetOf.has(varied.owners[row]));
  return {
    ...examples,
    rows: stackRows([examples.rows, takeRows(varied.rows, kept)]),
    targets: [...examples.targets, ...kept.map((row) => targetOf.get(varied.owners[row]) as number)],
  };
}

/** Searches a method's pipelines on the training set's own rows, and fits the best on all of them. */
export function tableTrainer(
  table: FeatureTable,
  method: Method,
  runFold: FoldRunner,
  runInsight: InsightRunner = insightOf,
): Trainer {
  const { inputs, patches } = table;
  const rowsOf = (samples: readonly number[]): number[] =>
    samples.flatMap((sample) => range(patches).map((patch) => sample * patches + patch));
  const pooled = (rows: Matrix): Matrix =>
    patches === 1
      ? rows
      : fromRows(range(rows.rows / patches).map((sample) => columnMeans(takeRows(rows, rowsOf([sample])))));

  async function fit(trainingSet: TrainingSet): Promise<Model> {
    const examples: Examples = {
      rows: takeRows(table.rows, rowsOf(trainingSet.samples)),
      targets: trainingSet.targets.flatMap((target) => new Array<number>(patches).fill(target)),
      classCount: trainingSet.classCount,
    };
    const splitsOf = (count: number): Split[] =>
      trainingSet
        .splits(Math.min(count, method.folds))
        .map(({ train, test }) => ({ train: rowsOf(train), test: rowsOf(test) }));
    const splits = splitsOf(trainingSet.purpose === 'final' ? method.folds : FEW_FOLDS);
    const searched = variedInPlace(examples, table, trainingSet);
    const { pipeline, ...decision } = await choose(method, searched, splits, trainingSet.seed, runFold);
    // A sample's copies would crowd out its neighbours, and k was chosen with one vote for each.
    const learned = pipeline.learner.name === 'knn' ? searched : withVaried(examples, table, trainingSet);
    const fitted = fitPipeline(pipeline, learned);
    return {
      inputs,
      predict: async (samples) => pooled(fitted.predict(takeRows(table.rows, rowsOf(samples)))),
      describe: async (samples) => pooled(takeRows(table.rows, rowsOf(samples))),
      toGraph(graph, values) {
        const pool = (rows: Value, columns: number): Value =>
          patches === 1
            ? rows
            : graph.reduce('ReduceMean', graph.reshape(rows, [-1, patches, columns]), [1], { keep: false });
        const features = table.toGraph(graph, values);
        return {
          result: pool(fitted.toGraph(graph, features), trainingSet.classCount ?? 1),
          description: pool(features, table.rows.columns),
        };
      },
      async findings() {
        const fit = {
          table,
          method,
          trainingSet,
          examples,
          splits: splitsOf(FEW_FOLDS),
          pipeline,
          fitted,
          runFold,
          runInsight,
        };
        return { ...decision, ...(await study(fit)) };
      },
    };
  }

  return {
    fit: (trainingSet) => fit(atMost(MOST_ROWS / patches, trainingSet)),
    get space() {
      const rows = pooled(table.rows);
      return TRANSFORMS.standardise.fit({ rows, targets: range(rows.rows) }).apply(rows);
    },
  };
}
