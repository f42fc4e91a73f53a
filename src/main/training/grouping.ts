import { positionsByValue, range } from '../../shared/vector.ts';
import type { Evaluation, LabelledSample, SplitUnit } from '../models/report.ts';
import type { Dataset } from './dataset.ts';

export interface Grouping extends Pick<Evaluation, 'unit' | 'byLot'> {
  /** For each sample, the number of its group. */
  groups: number[];
  /** Likewise for the dataset's `others`, in the same numbering. */
  ofOthers: number[];
  count: number;
  /** Classes, by place, that lie in one group, so that no model is both trained and tested on them. */
  confined: number[];
}

type Grouped = Pick<Dataset, 'samples' | 'others' | 'target' | 'classes'>;

/** What ties a sample to others. The same picture ties across lots too, or it could stand on both sides. */
const TIES: Record<SplitUnit, (sample: LabelledSample) => string[]> = {
  lot: ({ lot, picture }) => (lot === null ? [picture] : [picture, `lot ${lot}`]),
  capture: ({ picture }) => [picture],
  object: ({ key }) => [key],
};

/** Samples that share a tie, directly or through others, get one number. */
function joined(ties: string[][]): number[] {
  const parents = range(ties.length);
  const rootOf = (start: number): number => {
    let sample = start;
    while (parents[sample] !== sample) sample = parents[sample] = parents[parents[sample]];
    return sample;
  };
  const firsts = new Map<string, number>();
  ties.forEach((names, sample) => {
    for (const name of names) {
      parents[rootOf(sample)] = rootOf(firsts.get(name) ?? sample);
      firsts.set(name, sample);
    }
  });
  return parents.map((_, sample) => rootOf(sample));
}

function groupBy(unit: SplitUnit, { samples, others = [], target }: Grouped): Grouping {
  const groups = joined([...samples, ...others].map(TIES[unit]));
  const ofOthers = groups.splice(samples.length);
  const confined = positionsByValue(target === null ? samples.map((sample) => sample.target) : [])
    .filter((members) => members.every((sample) => groups[sample] === groups[members[0]]))
    .map(([first]) => samples[first].target);
  const grouping = { unit, groups, ofOthers, count: new Set(groups).size, confined };
  if (unit !== 'lot') return grouping;
  const lots = new Set(samples.flatMap(({ lot }) => lot ?? [])).size;
  const pictures = new Set(samples.flatMap(({ lot, picture }) => (lot === null ? picture : []))).size;
  // A picture without a lot may be of a lot that was trained on, so then only the pictures are sure to be new.
  return { ...grouping, unit: pictures > 0 ? 'capture' : 'lot', byLot: { lots, pictures } };
}

/** By the largest unit that most classes have two of. */
export function groupingOf(dataset: Grouped): Grouping {
  const units: SplitUnit[] = dataset.samples.some(({ lot }) => lot !== null) ? ['lot', 'capture'] : ['capture'];
  for (const unit of units) {
    const grouping = groupBy(unit, dataset);
    const { count, confined } = grouping;
    if (count >= 2 && 2 * confined.length < Math.max(1, dataset.classes.length)) return grouping;
  }
  return groupBy('object', dataset);
}
