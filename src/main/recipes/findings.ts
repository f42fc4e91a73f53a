import type { Text } from '../../shared/text.ts';
import type { CurvePoint } from '../learn/evaluation/curves.ts';
import type { TreeNode } from '../learn/insight.ts';
import type { Setting } from '../learn/settings.ts';

/** What a model can show of itself in a report, as plain data. Scores are balanced accuracy, or R². */
export interface Findings {
  /** What the search settled on, such as `{ learner: 'svm', c: 10 }`. */
  chosen?: Record<string, Setting>;
  /** The alternatives that were tried. These scores made the choice, so they flatter it. */
  candidates?: { title: Text; score: number; chosen: boolean; millisecondsPerSample?: number }[];
  /** The time that a sorter allowed for each piece. */
  millisecondsAllowed?: number;
  /** Why `auto` chose as it did, in sentences. */
  reasons?: Text[];
  /** Every other finding numbers features by their place here. */
  features?: { name: string; title: Text }[];
  /** Shares that sum to 1, and the features that selection kept. */
  importance?: { impurity: number[]; permutation?: number[]; kept: number[] };
  /** The score of each feature alone, and of all together under the same settings. */
  alone?: { scores: number[]; together: number };
  /** Thresholds are in the features' own units. */
  tree?: TreeNode;
  learningCurve?: (CurvePoint & { samples: number })[];
  validationCurve?: { setting: string; points: (CurvePoint & { value: Setting })[] };
  /** The best score for each number of principal components. */
  sweep?: { components: number; score: number }[];
  projections?: Projection[];
  /** PCA over a cube's bands, with loadings[component][band], and the `key` wavelengths that it gave. */
  bands?: { wavelengths: number[]; numbered: boolean; explained: number[]; loadings: number[][]; key: number[] };
  /** By name, a figure for each step, generation or epoch: `error`, `bestFitness`, `meanFitness`, `rate`… */
  curves?: Record<string, number[]>;
}

export interface Projection {
  method: 'pca' | 'lda';
  /** Each component's share of the variance. */
  explained: number[];
  /** loadings[component][feature], for the first few components. */
  loadings: number[][];
  /** Samples on the first two components. With one component, `y` is 0. */
  scatter: { sample: number; x: number; y: number }[];
}
