import { percentile } from '../../shared/percentiles.ts';
import { argMax, pick, positionsByValue, range, sum } from '../../shared/vector.ts';
import { principalAxes } from './algebra/eigen.ts';
import { rowProducts, squaredDistances } from './algebra/products.ts';
import type { Split } from './evaluation/splits.ts';
import { linearMap } from './linearMap.ts';
import {
  columnMeans,
  fromRows,
  type Matrix,
  mapValues,
  matrix,
  stackRows,
  takeRows,
  toRows,
  transpose,
} from './matrix.ts';
import { Random } from './random.ts';
import type { Mapping } from './transform.ts';
import { standardise } from './transforms/scaling.ts';

/** The share of a new lot's ordinary samples that score 1 or less: 2% may be lost, and lots vary. */
const ORDINARY = 0.985;
/** A few samples show too little spread, so the least limit is doubled at this many. */
const FEW_SAMPLES = 20;
/** A class may hold several kinds of piece, so it gets a cluster for so many samples, up to the most. */
const [CLUSTER_SAMPLES, MOST_CLUSTERS, ROUNDS] = [20, 4, 8];
/** A cluster's covariance is drawn towards that of all clusters, as if by this many further samples. */
const PRIOR_SAMPLES = 8;

/** k-means, in standard deviations. */
function clustersOf(rows: Matrix): Matrix[] {
  const count = Math.min(MOST_CLUSTERS, Math.floor(rows.rows / CLUSTER_SAMPLES));
  if (count < 2) return [rows];
  const scaled = standardise.fit({ rows, targets: range(rows.rows) }).apply(rows);
  let clusters = new Random(0)
    .shuffled(range(rows.rows))
    .slice(0, count)
    .map((row) => [row]);
  for (let round = 0; round < ROUNDS; round++) {
    const centres = fromRows(clusters.map((members) => columnMeans(takeRows(scaled, members))));
    clusters = positionsByValue(toRows(mapValues(squaredDistances(scaled, centres), (far) => -far)).map(argMax));
  }
  // A few strays of their own would make their like ordinary.
  return clusters.filter(({ length }) => length > PRIOR_SAMPLES).map((members) => takeRows(rows, members));
}

function scatterOf(deviations: Matrix): Float64Array {
  const columns = transpose(deviations);
  return rowProducts(columns, columns).values;
}

/** The squared Mahalanobis distance to the nearest cluster of any class. */
function fitDistance(rows: Matrix, strata: readonly number[], allowances: Matrix): Mapping {
  const { columns } = rows;
  const clusters = positionsByValue(strata)
    .flatMap((members) => clustersOf(takeRows(rows, members)))
    .map((members) => {
      const centre = columnMeans(members);
      return { centre, size: members.rows, scatter: scatterOf(mapValues(members, (value, at) => value - centre[at])) };
    });
  const allowed = scatterOf(allowances);
  const pooled = allowed.map((_, at) => sum(clusters.map(({ scatter }) => scatter[at])) / rows.rows);
  const whitenings = clusters.map(({ size, scatter }) => {
    const covariance = scatter.map(
      (own, at) => (own + PRIOR_SAMPLES * pooled[at]) / (size + PRIOR_SAMPLES) + allowed[at],
    );
    const { values, vectors } = principalAxes(matrix(columns, columns, covariance));
    return fromRows(toRows(vectors).map((axis, at) => axis.map((loading) => loading / Math.sqrt(values[at]))));
  });
  const biases = clusters.flatMap(({ centre }, at) => [...rowProducts(fromRows([centre]), whitenings[at]).values]);
  const whitened = linearMap(
    stackRows(whitenings),
    biases.map((bias) => -bias),
  );
  return {
    apply(samples) {
      const { values } = whitened.apply(samples);
      const nearest = new Float64Array(samples.rows).fill(Infinity);
      for (let at = 0; at < values.length; ) {
        const row = Math.floor(at / biases.length);
        let distance = 0;
        for (const end = at + columns; at < end; at++) distance += values[at] ** 2;
        nearest[row] = Math.min(nearest[row], distance);
      }
      return matrix(samples.rows, 1, nearest);
    },
    toGraph(graph, samples) {
      const offsets = graph.reshape(whitened.toGraph(graph, samples), [-1, clusters.length, columns]);
      const distances = graph.reduce('ReduceSum', graph.mul(offsets, offsets), [2], { keep: false });
      return graph.reduce('ReduceMin', distances, [1]);
    },
  };
}

/**
 * How unlike all of `rows` a sample is: its distance, over the distance within which nearly all held-out samples lie.
 * @param allowances A row for each change, by one standard deviation, that makes no sample strange even if `rows` never
 * show it. Together they must span every column.
 */
export function fitNovelty(rows: Matrix, strata: readonly number[], splits: Split[], allowances: Matrix): Mapping {
  const heldOut = splits.flatMap(({ train, test }) => {
    const known = new Set(pick(strata, train));
    const ordinary = test.filter((row) => known.has(strata[row]));
    if (ordinary.length === 0) return [];
    const distance = fitDistance(takeRows(rows, train), pick(strata, train), allowances);
    return [...distance.apply(takeRows(rows, ordinary)).values];
  });
  // Few samples show little of the tail, and none is taken to be shorter than χ²'s mean and one deviation.
  const seen = heldOut.length > 0 ? percentile(heldOut, ORDINARY) : 0;
  const least = (rows.columns + Math.sqrt(2 * rows.columns)) * (1 + FEW_SAMPLES / rows.rows);
  const reach = Math.max(seen, least);
  const distance = fitDistance(rows, strata, allowances);
  return {
    apply: (samples) => mapValues(distance.apply(samples), (far) => far / reach),
    toGraph: (graph, samples) => graph.div(distance.toGraph(graph, samples), reach),
  };
}
