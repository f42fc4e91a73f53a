/** What a fitted step can show in a report, as plain data. Features are numbered as the step received them. */
export interface Insight {
  /** Forest and forest selection: each feature's share, summing to 1. */
  importance?: { impurity: number[]; permutation?: number[] };
  /** Forest selection: the features that pass. */
  kept?: number[];
  /** Decision tree. */
  tree?: TreeNode;
  /** PCA and LDA: for every component, kept or not, its share of the variance (for LDA, between classes). */
  explained?: number[];
  /** PCA and LDA: loadings[kept component][feature]. */
  loadings?: number[][];
  /** Three-layer network: mean squared error at the start and after each step. */
  errorCurve?: number[];
  /** Genetic start: best and mean fitness of each generation. */
  fitnessCurve?: { best: number[]; mean: number[] };
}

export interface TreeNode {
  samples: number;
  /** Gini impurity, or the variance of a numeric target. */
  impurity: number;
  /** Class shares, or the mean of a numeric target. */
  value: number[];
  /** Samples with feature ≤ threshold go left. Absent in a leaf. */
  split?: { feature: number; threshold: number; left: TreeNode; right: TreeNode };
}
