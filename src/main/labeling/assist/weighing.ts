import { type Matrix, mapValues } from '../../learn/matrix.ts';
import { standardise } from '../../learn/transforms/scaling.ts';
import { APPEARANCE_COLUMNS } from './appearance.ts';

/** The share of appearance's say that an embedding has in all. By sheer numbers it would drown size and colour. */
const EMBEDDING_SAY = 0.5;

/** What a standardised column's variance counts for, in a row of `columns`. */
export function weightOf(column: number, columns: number): number {
  return column < APPEARANCE_COLUMNS ? 1 : (EMBEDDING_SAY * APPEARANCE_COLUMNS) / (columns - APPEARANCE_COLUMNS);
}

/** Standardises by `rows`, and weighs each column. */
export function fitWeighing(rows: Matrix): (samples: Matrix) => Matrix {
  const { apply } = standardise.fit({ rows, targets: new Array(rows.rows).fill(0) });
  const factors = new Float64Array(rows.columns).map((_, column) => Math.sqrt(weightOf(column, rows.columns)));
  return (samples) => mapValues(apply(samples), (value, column) => value * factors[column]);
}
