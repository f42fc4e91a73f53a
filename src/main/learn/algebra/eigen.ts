import { EigenvalueDecomposition } from 'ml-matrix';
import { argMax, range } from '../../../shared/vector.ts';
import { fromRows, type Matrix, rowOf, toRows } from '../matrix.ts';

/** Eigenvalues below this share of the largest are rounding. */
const NEGLIGIBLE = 1e-11;

/** Of a symmetric matrix: its positive eigenvalues, falling (always at least one), and a unit vector a row. */
export function principalAxes(symmetric: Matrix): { values: number[]; vectors: Matrix } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(toRows(symmetric), {
    assumeSymmetric: true,
  });
  const order = range(symmetric.rows)
    .sort((a, b) => realEigenvalues[b] - realEigenvalues[a])
    .filter((axis, place, [first]) => place === 0 || realEigenvalues[axis] > NEGLIGIBLE * realEigenvalues[first]);
  return {
    values: order.map((axis) => Math.max(0, realEigenvalues[axis])),
    vectors: fromRows(order.map((axis) => eigenvectorMatrix.getColumn(axis))),
  };
}

/** Each axis times its factor, and turned so that its largest loading is positive: an axis has no sign of its own. */
export function oriented(axes: Matrix, factorOf: (axis: Float64Array, index: number) => number): Matrix {
  return fromRows(
    range(axes.rows).map((index) => {
      const axis = rowOf(axes, index);
      const factor = Math.sign(axis[argMax(axis.map(Math.abs))]) * factorOf(axis, index);
      return axis.map((loading) => (Number.isFinite(factor) ? loading * factor : 0));
    }),
  );
}
