import type { TreeNode } from '../insight.ts';
import { type Matrix, matrix } from '../matrix.ts';

/** A grown tree, as one array for each property of its nodes. Node 0 is the root. */
export interface Tree {
  /** No sample goes deeper, so lowering it prunes the tree. */
  readonly depth: number;
  /** A node's left child, with its right child next; 0 in a leaf. */
  readonly children: Int32Array;
  readonly features: Int32Array;
  /** Compared in float32, as the exported graph does. Larger values go right. */
  readonly thresholds: Float32Array;
  readonly samples: Int32Array;
  readonly impurities: Float32Array;
  /** A row for each node: class shares, or the mean target. */
  readonly values: Matrix;
  /** For each feature, the weighted impurity that its splits removed. */
  readonly gains: Float64Array;
}

/** The leaf reached by the sample whose features begin at `start`. Only a tree that is not pruned may be entered `from` below its root. */
export function leafOf(
  { depth, children, features, thresholds }: Tree,
  samples: Float32Array,
  start: number,
  from = 0,
): number {
  let node = from;
  for (let level = 0; level < depth && children[node] !== 0; level++) {
    node = children[node] + Number(samples[start + features[node]] > thresholds[node]);
  }
  return node;
}

/** The mean of the trees' leaves. */
export function predictTrees(trees: readonly Tree[], rows: Matrix): Matrix {
  const samples = new Float32Array(rows.values);
  const outputs = trees[0].values.columns;
  const totals = new Float64Array(rows.rows * outputs);
  for (const tree of trees) {
    for (let row = 0; row < rows.rows; row++) {
      const leaf = leafOf(tree, samples, row * rows.columns);
      for (let at = 0; at < outputs; at++) totals[row * outputs + at] += tree.values.values[leaf * outputs + at];
    }
  }
  return matrix(
    rows.rows,
    outputs,
    totals.map((total) => total / trees.length),
  );
}

export function describeTree(tree: Tree, node = 0): TreeNode {
  const { columns, values } = tree.values;
  const left = tree.children[node];
  const summary = {
    samples: tree.samples[node],
    impurity: tree.impurities[node],
    value: [...values.subarray(node * columns, (node + 1) * columns)],
  };
  if (left === 0) return summary;
  const [feature, threshold] = [tree.features[node], tree.thresholds[node]];
  return {
    ...summary,
    split: { feature, threshold, left: describeTree(tree, left), right: describeTree(tree, left + 1) },
  };
}
