import { positionsByValue } from '../../../shared/vector.ts';
import { squaredDistances } from '../../learn/algebra/products.ts';
import { columnMeans, fromRows, type Matrix, takeRows, toRows } from '../../learn/matrix.ts';
import { fitWeighing, weigh } from './weighing.ts';

/** For each row: 1 if it lies as near to a class's centre as every example does, and down to 0 the further out it lies. */
export function fitFamiliarity(examples: Matrix, targets: readonly number[]): (rows: Matrix) => number[] {
  const weighing = fitWeighing(examples);
  const weighed = weigh(examples, weighing);
  const centres = fromRows(positionsByValue(targets).map((members) => columnMeans(takeRows(weighed, members))));
  const gapsOf = (rows: Matrix): number[] => toRows(squaredDistances(rows, centres)).map((gaps) => Math.min(...gaps));
  const reach = Math.max(0, ...gapsOf(weighed));
  return (rows) => gapsOf(weigh(rows, weighing)).map((gap) => (gap > reach ? reach / gap : 1));
}
