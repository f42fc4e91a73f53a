import { PART_MEASURES, type PartScores } from '../../../shared/parts.ts';
import { mean, range, sum } from '../../../shared/vector.ts';
import { regressionMetrics } from '../../learn/evaluation/metrics.ts';
import { mergeRegions, overlap } from '../../vision/combine.ts';
import { measureParts, type PartRegion, regionsOf } from '../../vision/parts.ts';
import type { Example } from './examples.ts';

/** Each class's scores, given the parts that were `seen` in each example's found outline. */
export function scoreParts(examples: Example[], seen: PartRegion[][], kinds: number): (PartScores | null)[] {
  const allWanted = examples.map(({ marked, parts }) => measureParts(marked, parts, kinds));
  const allGiven = examples.map(({ found }, at) => measureParts(found, seen[at], kinds));
  return range(kinds).map((kind) => {
    const [wanted, given] = [allWanted, allGiven].map((all) => all.map((figures) => figures[kind]));
    const marked = sum(wanted.map(({ count }) => count));
    if (marked === 0) return null;
    const [wantedShares, givenShares] = [wanted, given].map((own) => own.map(({ share }) => share));
    const usualLength = mean(wanted.map(({ length }) => length));
    const errors = PART_MEASURES.map((name) => {
      const each = wanted.map((one, at) => (given[at][name] - one[name]) / (name === 'length' ? usualLength : 1));
      return [name, { mean: mean(each), rms: Math.sqrt(mean(each.map((error) => error ** 2))) }];
    });
    const pairs = examples.map(({ parts }, at) => [parts, seen[at]].map((own) => mergeRegions(regionsOf(own, kind))));
    const shared = sum(pairs.map(([a, b]) => overlap(a, b)));
    const either = sum(pairs.map(([a, b]) => a.area + b.area)) - shared;
    return {
      marked,
      r2: new Set(wantedShares).size > 1 ? regressionMetrics(wantedShares, givenShares).r2 : null,
      iou: shared / either,
      errors: Object.fromEntries(errors),
    };
  });
}
