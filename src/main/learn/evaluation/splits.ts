import { LabError } from '../../../shared/errors.ts';
import { mean, positionsByValue, range, sum } from '../../../shared/vector.ts';
import { Random } from '../random.ts';

/** In a run's cross-validation. */
export const FOLDS = 5;

/** Positions of samples, each side in rising order. */
export interface Split {
  readonly train: readonly number[];
  readonly test: readonly number[];
}

/** What ties samples together, such as a lot's id or code. */
export type Group = number | string;

export function splitOff(test: Iterable<number>, sampleCount: number): Split {
  const held = new Set(test);
  const all = range(sampleCount);
  return { train: all.filter((sample) => !held.has(sample)), test: all.filter((sample) => held.has(sample)) };
}

export function leaveOneOut(sampleCount: number): Split[] {
  checkFolds(Math.max(2, sampleCount), sampleCount, 'samples', '样本');
  return range(sampleCount).map((sample) => splitOff([sample], sampleCount));
}

/** Deals each class's samples round the folds, so that class counts and fold sizes differ by one at most. */
export function stratifiedFolds(labels: readonly number[], foldCount: number, seed = 0): Split[] {
  checkFolds(foldCount, labels.length, 'samples', '样本');
  const random = new Random(seed);
  const deck = positionsByValue(labels).flatMap((members) => random.shuffled(members));
  return range(foldCount).map((fold) =>
    splitOff(
      deck.filter((_, place) => place % foldCount === fold),
      labels.length,
    ),
  );
}

/** Folds that never part a group and share out each class as evenly as the groups allow. None is empty. */
export function stratifiedGroupFolds(
  labels: readonly number[],
  groups: readonly Group[],
  foldCount: number,
  seed = 0,
): Split[] {
  checkFolds(foldCount, new Set(groups).size, 'lots', '批次');
  const shares = range(foldCount).map(() => 1 / foldCount);
  return dealGroups(labels, groups, shares, seed).map((test) => splitOff(test, labels.length));
}

/** Holds out whole groups, about `testShare` of each class. With a group for each sample, a stratified hold-out. */
export function groupHoldOut(labels: readonly number[], groups: readonly Group[], testShare: number, seed = 0): Split {
  checkFolds(2, new Set(groups).size, 'lots', '批次');
  checkTestShare(testShare);
  return splitOff(dealGroups(labels, groups, [1 - testShare, testShare], seed)[1], labels.length);
}

/** Stand-in classes for splitting a numeric target: its quantile bands. */
export function bandsOf(targets: readonly number[], bandCount = 4): number[] {
  const sorted = targets.toSorted((a, b) => a - b);
  const edges = range(bandCount - 1).map((edge) => sorted[Math.floor(((edge + 1) * sorted.length) / bandCount)]);
  return targets.map((target) => edges.filter((edge) => target >= edge).length);
}

/** Largest first, each group goes to the part that is furthest short of its share of the group's classes. */
function dealGroups(labels: readonly number[], groups: readonly Group[], shares: number[], seed: number): number[][] {
  const classSizes: number[] = [];
  for (const label of labels) classSizes[label] = (classSizes[label] ?? 0) + 1;
  const weightsOf = (members: number[]): number[] => members.map((sample) => 1 / classSizes[labels[sample]]);
  const waiting = new Random(seed)
    .shuffled(positionsByValue(groups))
    .map((members) => ({ members, weight: Math.fround(sum(weightsOf(members))) }))
    .sort((a, b) => b.weight - a.weight);
  const parts = shares.map((share) => ({ share, samples: [] as number[], held: new Float64Array(classSizes.length) }));
  waiting.forEach(({ members }, dealt) => {
    const empty = parts.filter(({ samples }) => samples.length === 0);
    const shortfall = ({ share, held, samples }: (typeof parts)[number]): number =>
      mean(members.map((sample) => share - held[labels[sample]])) + 1e-6 * (share - samples.length / labels.length);
    const open = waiting.length - dealt === empty.length ? empty : parts;
    const part = open.reduce((best, other) => (shortfall(other) > shortfall(best) ? other : best));
    for (const sample of members) {
      part.samples.push(sample);
      part.held[labels[sample]] += 1 / classSizes[labels[sample]];
    }
  });
  return parts.map(({ samples }) => samples);
}

export function checkTestShare(testShare: number): void {
  if (testShare > 0 && testShare < 1) return;
  throw new LabError(
    `The share held out for testing must lie between 0 and 1, but is ${testShare}.`,
    `测试集比例须介于 0 和 1 之间，但现在为 ${testShare}。`,
  );
}

export function checkFolds(foldCount: number, available: number, unitsEn: string, unitZh: string): void {
  if (!Number.isInteger(foldCount) || foldCount < 2) {
    throw new LabError(
      `A split needs 2 parts or more, not ${foldCount}.`,
      `划分至少需要 2 份，而不是 ${foldCount} 份。`,
    );
  }
  if (available < foldCount) {
    throw new LabError(
      `Splitting into ${foldCount} parts needs at least ${foldCount} ${unitsEn}, but there are ${available}. Add more.`,
      `划分为 ${foldCount} 份至少需要 ${foldCount} 个${unitZh}，但只有 ${available} 个。请补充${unitZh}。`,
    );
  }
}
