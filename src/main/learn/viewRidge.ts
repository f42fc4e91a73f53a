import { mean, range } from '../../shared/vector.ts';
import { Graph } from '../graph/graph.ts';
import { openSession } from '../graph/session.ts';
import { solveRidged } from './algebra/cholesky.ts';
import { balancingWeights, type Examples } from './examples.ts';
import { SHARES_TO_PROBABILITIES } from './learners/lsSvm.ts';
import { linearMap } from './linearMap.ts';
import { type Matrix, mapValues, matrix, rowOf } from './matrix.ts';
import { oneHot } from './probabilities.ts';
import { type Mapping, UNCHANGED } from './transform.ts';
import { scaling } from './transforms/scaling.ts';

/** The penalty for each standardised feature, where a sample weighs 1. So strong a one also keeps wrong labels from being learned. */
const PENALTY = 0.1;
/** Of the mean deviation, added to each feature's, so that one which is nearly always idle is not magnified. */
const DEVIATION_FLOOR = 0.05;

type Views = readonly (readonly ArrayLike<number>[])[];

function momentsOf(rows: readonly ArrayLike<number>[], weightOf: (row: number) => number): Float64Array[] {
  const [means, squares] = range(2).map(() => new Float64Array(rows[0].length));
  for (const [at, row] of rows.entries()) {
    const weight = weightOf(at) / rows.length;
    for (let column = 0; column < row.length; column++) {
      means[column] += weight * row[column];
      squares[column] += weight * row[column] ** 2;
    }
  }
  return [means, squares.map((square, column) => Math.sqrt(Math.max(0, square - means[column] ** 2)))];
}

/** tableᵀ × table. For thousands of columns, the runtime's float32 is many times quicker than our own products. */
async function gramOf(data: Float32Array, columns: number): Promise<Float32Array> {
  const graph = new Graph('gram');
  const table = graph.input('table', 'float32', ['rows', 'columns']);
  graph.output('gram', graph.op('Gemm', [table, table], { transA: 1 }), ['columns', 'columns']);
  const session = await openSession(graph.toBytes());
  const { gram } = await session
    .run({ table: { data, dims: [data.length / columns, columns] } })
    .finally(session.close);
  return gram.data;
}

/** Ridge regression of the classes or the number on every view of every sample. Each sample has as many views. */
export async function fitViewRidge(
  views: Views,
  { targets, classCount }: Pick<Examples, 'targets' | 'classCount'>,
): Promise<Mapping> {
  const [rows, each] = [views.flat(), views[0].length];
  const wanted = classCount === undefined ? matrix(targets.length, 1, targets) : oneHot(targets, classCount);
  const weights = classCount === undefined ? targets.map(() => 1) : balancingWeights(targets);
  const [means, deviations] = momentsOf(rows, (row) => weights[Math.floor(row / each)]);
  const floor = DEVIATION_FLOOR * mean(deviations) || 1;
  const spreads = deviations.map((deviation) => deviation + floor);
  const [biases] = momentsOf(
    range(wanted.rows).map((sample) => rowOf(wanted, sample)),
    (sample) => weights[sample],
  );

  // With the targets beside the features, one product gives both sides of the normal equations.
  const [features, columns] = [means.length, means.length + wanted.columns];
  const table = new Float32Array(rows.length * columns);
  for (const [at, row] of rows.entries()) {
    const sample = Math.floor(at / each);
    const [start, root] = [at * columns, Math.sqrt(weights[sample] / each)];
    for (let column = 0; column < features; column++)
      table[start + column] = (root * (row[column] - means[column])) / spreads[column];
    table.set(
      rowOf(wanted, sample).map((value, output) => root * (value - biases[output])),
      start + features,
    );
  }
  const gram = await gramOf(table, columns);
  function part(first: number, count: number): Matrix {
    const result = matrix(count, features);
    for (const row of range(count))
      rowOf(result, row).set(gram.subarray((first + row) * columns, (first + row) * columns + features));
    return result;
  }
  const ridge = new Float64Array(features).fill(PENALTY * features);
  const slopes = solveRidged(part(0, features), ridge, part(features, wanted.columns));

  const centring = scaling(means);
  const line = linearMap(
    mapValues(slopes, (slope, column) => slope / spreads[column]),
    biases,
  );
  const finish = classCount === undefined ? UNCHANGED : SHARES_TO_PROBABILITIES;
  return {
    apply: (some) => finish.apply(line.apply(centring.apply(some))),
    toGraph: (graph, some) => finish.toGraph(graph, line.toGraph(graph, centring.toGraph(graph, some))),
  };
}
