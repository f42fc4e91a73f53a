import type { Learner } from './learner.ts';
import { logistic } from './learners/logistic.ts';
import type { Transform } from './transform.ts';
import { minMax, standardise } from './transforms/scaling.ts';

export const LEARNERS = { logistic } satisfies Record<string, Learner>;

export const TRANSFORMS = { standardise, 'min-max': minMax } satisfies Record<string, Transform>;

export type LearnerName = keyof typeof LEARNERS;
export type TransformName = keyof typeof TRANSFORMS;
