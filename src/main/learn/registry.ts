import type { Learner } from './learner.ts';
import { decisionTree } from './learners/decisionTree.ts';
import { forest } from './learners/forest.ts';
import { logistic } from './learners/logistic.ts';
import { lsSvm } from './learners/lsSvm.ts';
import { neighbours } from './learners/neighbours.ts';
import { perceptron } from './learners/perceptron.ts';
import { ridge } from './learners/ridge.ts';
import { svm } from './learners/svm.ts';
import type { Transform } from './transform.ts';
import { lda } from './transforms/lda.ts';
import { pca } from './transforms/pca.ts';
import { minMax, standardise } from './transforms/scaling.ts';
import { select } from './transforms/select.ts';

export const LEARNERS = {
  logistic,
  tree: decisionTree,
  forest,
  svm,
  'ls-svm': lsSvm,
  knn: neighbours,
  bp: perceptron,
  ridge,
} satisfies Record<string, Learner>;

export const TRANSFORMS = { standardise, 'min-max': minMax, pca, lda, select } satisfies Record<string, Transform>;

export type LearnerName = keyof typeof LEARNERS;
export type TransformName = keyof typeof TRANSFORMS;
