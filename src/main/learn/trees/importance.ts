import { addScaled, range, sharesOf } from '../../../shared/vector.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { leafOf, type Tree } from './tree.ts';

/** Each feature's share of the impurity removed, every tree counting alike. */
export function impurityImportance(trees: readonly Tree[]): number[] {
  const totals = new Float64Array(trees[0].gains.length);
  for (const { gains, depth } of trees) if (depth > 0) addScaled(totals, 1, Float64Array.from(sharesOf(gains)));
  return sharesOf(totals);
}

/**
 * Each feature's share of the rise in error when a tree's out-of-bag samples swap its values among themselves.
 * Only the features on a sample's own path can move it, so only those are tried.
 */
export function permutationImportance(
  problem: Problem,
  bagged: readonly { tree: Tree; draws: Int32Array }[],
  random: Random,
): number[] {
  const samples = new Float32Array(problem.rows.values);
  const rises = new Float64Array(problem.rows.columns);
  const everyRow = range(problem.rows.rows);
  for (const { tree, draws } of bagged) {
    const unseen = everyRow.filter((row) => draws[row] === 0);
    addRises(rises, problem, tree, samples, unseen, random.shuffled(unseen));
  }
  return sharesOf(rises);
}

function errorAt({ values }: Tree, leaf: number, { targets, classCount }: Problem, row: number): number {
  if (classCount === undefined) return (values.values[leaf] - targets[row]) ** 2;
  return 1 - values.values[leaf * classCount + targets[row]];
}

/** A swap matters from the first node at which it sends the sample the other way. */
function addRises(
  rises: Float64Array,
  problem: Problem,
  tree: Tree,
  samples: Float32Array,
  unseen: number[],
  donors: number[],
): void {
  const { children, features, thresholds } = tree;
  const { columns } = problem.rows;
  const lastMoved = new Int32Array(columns).fill(-1);
  for (let place = 0; place < unseen.length; place++) {
    const row = unseen[place];
    const start = row * columns;
    const before = errorAt(tree, leafOf(tree, samples, start), problem, row);
    for (let node = 0; children[node] !== 0; ) {
      const feature = features[node];
      const own = samples[start + feature];
      const given = samples[donors[place] * columns + feature];
      const goesRight = own > thresholds[node];
      if (lastMoved[feature] !== row && given > thresholds[node] !== goesRight) {
        lastMoved[feature] = row;
        samples[start + feature] = given;
        rises[feature] +=
          problem.weights[row] * (errorAt(tree, leafOf(tree, samples, start, node), problem, row) - before);
        samples[start + feature] = own;
      }
      node = children[node] + Number(goesRight);
    }
  }
}
