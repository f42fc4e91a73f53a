import { positionsByValue, range } from '../../shared/vector.ts';
import { squaredDistances } from './algebra/products.ts';
import { distancesInGraph } from './kernels/kernel.ts';
import { fromRows, type Matrix, takeRows } from './matrix.ts';
import { Random } from './random.ts';
import type { Mapping } from './transform.ts';
import { standardise } from './transforms/scaling.ts';

const EXEMPLARS = 128;
/** The share of ordinary samples that score 1 or less. */
const ORDINARY = 0.99;
/** For each feature. Copies of one picture lie no distance apart, and must not set the scale. */
const LEAST_REACH = 0.05;

/**
 * How unlike every one of `rows` a sample is: its squared distance to the nearest exemplar, in standardised features,
 * over the distance within which 99% of `rows` find an exemplar of another group.
 */
export function fitNovelty(rows: Matrix, strata: readonly number[], groups: readonly number[]): Mapping {
  const scaling = standardise.fit({ rows, targets: strata });
  const scaled = scaling.apply(rows);
  const classes = positionsByValue(strata);
  const chosen = classes.flatMap((members) =>
    new Random(0).shuffled(members).slice(0, Math.ceil(EXEMPLARS / classes.length)),
  );
  const exemplars = takeRows(scaled, chosen);
  const nearest = (standard: Matrix, counts: (row: number, exemplar: number) => boolean): number[] => {
    const distances = squaredDistances(standard, exemplars);
    return range(standard.rows).map((row) => {
      let least = Infinity;
      for (let at = 0; at < chosen.length; at++) {
        const distance = distances.values[row * chosen.length + at];
        if (distance < least && counts(row, chosen[at])) least = distance;
      }
      return least;
    });
  };
  const reaches = Float64Array.from(nearest(scaled, (row, exemplar) => groups[row] !== groups[exemplar]))
    .filter(Number.isFinite)
    .sort();
  const reach = Math.max(reaches[Math.floor(ORDINARY * reaches.length)] ?? 0, LEAST_REACH * rows.columns);
  return {
    apply: (samples) => fromRows(nearest(scaling.apply(samples), () => true).map((distance) => [distance / reach])),
    toGraph(graph, samples) {
      const distances = distancesInGraph(graph, scaling.toGraph(graph, samples), exemplars);
      return graph.div(graph.reduce('ReduceMin', distances, [1]), reach);
    },
  };
}
