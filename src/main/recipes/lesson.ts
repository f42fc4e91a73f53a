import { evenlySpaced } from '../../shared/chunks.ts';
import { pick, positionsByValue } from '../../shared/vector.ts';
import { bandsOf, type Split, stratifiedGroupFolds } from '../learn/evaluation/splits.ts';
import { NO_CHECKPOINT } from '../learn/network/train.ts';
import type { Lesson } from './recipe.ts';

type Labelled = Pick<Lesson, 'targets' | 'classCount' | 'groups' | 'seed'>;

/** What a split shares out evenly: the classes, or bands of a numeric target. */
export function strataOf({ targets, classCount }: Pick<Lesson, 'targets' | 'classCount'>): readonly number[] {
  return classCount === undefined ? bandsOf(targets) : targets;
}

/** Up to `count` folds that keep groups whole; none if there is only one group. */
export function groupSplits(labelled: Labelled, count: number): Split[] {
  const folds = Math.min(count, new Set(labelled.groups).size);
  return folds < 2 ? [] : stratifiedGroupFolds(strataOf(labelled), labelled.groups, folds, labelled.seed);
}

/** A trial on some of a lesson's samples, by position. It keeps no checkpoint. */
export function lessonWithin(
  lesson: Omit<Lesson, 'splits' | 'checkpoint' | 'purpose'>,
  positions: readonly number[],
): Lesson {
  const { classCount, seed } = lesson;
  const part = { targets: pick(lesson.targets, positions), groups: pick(lesson.groups, positions), classCount, seed };
  return {
    ...part,
    samples: pick(lesson.samples, positions),
    purpose: 'trial',
    splits: (count) => groupSplits(part, count),
    checkpoint: NO_CHECKPOINT,
  };
}

/** The lesson, or if it has more than `limit` samples, up to an equal share of that from each class. */
export function atMost(limit: number, lesson: Lesson): Lesson {
  if (lesson.samples.length <= limit) return lesson;
  const strata = positionsByValue(strataOf(lesson));
  const kept = strata.flatMap((members) => evenlySpaced(members, Math.floor(limit / strata.length)));
  return { ...lessonWithin(lesson, kept), purpose: lesson.purpose };
}
