import { z } from 'zod';
import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import { columnMeans, type Matrix, mapValues, matrix, rowOf, transpose } from '../matrix.ts';
import { defineTransform, type Mapping } from '../transform.ts';

/** Features are computed in float32. A spread below this share of the value is rounding, not to be magnified. */
const ROUNDING = 1e-6;

/** (value − offset) / spread for each feature. A constant feature is only shifted. */
export function scaling(offsets: Float64Array, spreads: Float64Array = offsets.map(() => 1)): Mapping {
  const factors = spreads.map((spread, at) => (spread > ROUNDING * Math.abs(offsets[at]) + 1e-30 ? 1 / spread : 1));
  // Rounding as the graph does, step by step, hands a tree the very numbers that it will meet in the sorter.
  const [shifts, scales] = [new Float32Array(offsets), new Float32Array(factors)];
  return {
    apply: (rows) => rescaled(rows, shifts, scales),
    toGraph(graph, rows) {
      const shifted = graph.sub(rows, graph.floats(shifts));
      if (scales.every((scale) => scale === 1)) return shifted;
      // The Clip changes no value. It keeps OpenVINO from multiplying first, which loses digits far from zero.
      return graph.mul(graph.op('Clip', [shifted, -1e30, 1e30]), graph.floats(scales));
    },
  };
}

function rescaled({ rows, columns, values }: Matrix, shifts: Float32Array, scales: Float32Array): Matrix {
  const { fround } = Math;
  const result = new Float64Array(values.length);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      result[at] = fround(fround(fround(values[at]) - shifts[column]) * scales[column]);
    }
  }
  return matrix(rows, columns, result);
}

/** Each column's root mean square about `means`. */
function deviations(rows: Matrix, means: Float64Array): Float64Array {
  return columnMeans(mapValues(rows, (value, column) => (value - means[column]) ** 2)).map(Math.sqrt);
}

export const standardise = defineTransform({
  title: text('Standardisation', '标准化'),
  settings: z.object({}),
  fit({ rows }) {
    const means = columnMeans(rows);
    return scaling(means, deviations(rows, means));
  },
});

export const minMax = defineTransform({
  title: text('Min-max scaling', '极差归一化'),
  settings: z.object({}),
  fit({ rows }) {
    const features = transpose(rows);
    const extreme = (choose: (a: number, b: number) => number): Float64Array =>
      Float64Array.from(range(rows.columns), (feature) => rowOf(features, feature).reduce((a, b) => choose(a, b)));
    const lows = extreme(Math.min);
    return scaling(
      lows,
      extreme(Math.max).map((high, feature) => high - lows[feature]),
    );
  },
});
