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
  { rows, targets, weights, classCount }: Problem,
  bagged: readonly { tree: Tree; draws: Int32Array }[],
  random: Random,
): number[] {
  const { columns } = rows;
  const samples = new Float32Array(rows.values);
  const rises = new Float64Array(columns);
  const lastTried = new Int32Array(columns);
  let trial = 0;
  for (const { tree, draws } of bagged) {
    const { children, features, thresholds, values } = tree;
    const errorOf = (row: number): number => {
      const leaf = leafOf(tree, samples, row * columns);
      if (classCount === undefined) return (values.values[leaf] - targets[row]) ** 2;
      return 1 - values.values[leaf * classCount + targets[row]];
    };
    const unseen = range(rows.rows).filter((row) => draws[row] === 0);
    const donors = random.shuffled(unseen);
    unseen.forEach((row, place) => {
      const before = errorOf(row);
      trial++;
      for (let node = 0; children[node] !== 0; ) {
        const feature = features[node];
        const own = samples[row * columns + feature];
        node = children[node] + Number(own > thresholds[node]);
        if (lastTried[feature] === trial) continue;
        lastTried[feature] = trial;
        samples[row * columns + feature] = samples[donors[place] * columns + feature];
        rises[feature] += weights[row] * (errorOf(row) - before);
        samples[row * columns + feature] = own;
      }
    });
  }
  return sharesOf(rises);
}
