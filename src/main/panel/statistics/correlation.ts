import { mean, sum } from '../../../shared/vector.ts';
import { fTest } from './distributions.ts';
import { type Means, remainder, sumOfSquares } from './grid.ts';

type Series = readonly (number | null)[];

export interface Correlation {
  r: number | null;
  /** Two-sided. */
  p: number | null;
  pairs: number;
}

/** The places that both series fill. */
export function paired(a: Series, b: Series): [number[], number[]] {
  const both = (_: unknown, place: number): boolean => a[place] !== null && b[place] !== null;
  return [a.filter(both) as number[], b.filter(both) as number[]];
}

/**
 * Pearson's r over one or more attributes. Each is centred on its own and costs a degree of freedom,
 * or two tasters would seem to agree merely because one attribute scores higher than another.
 */
export function correlation(attributes: readonly (readonly [Series, Series])[]): Correlation {
  let [xx, yy, xy, pairs, df] = [0, 0, 0, 0, -1];
  for (const [x, y] of attributes.map(([a, b]) => paired(a, b)).filter(([x]) => x.length > 0)) {
    const [centreX, centreY] = [mean(x), mean(y)];
    xx += sumOfSquares(x);
    yy += sumOfSquares(y);
    xy += sum(x.map((value, place) => (value - centreX) * (y[place] - centreY)));
    pairs += x.length;
    df += x.length - 1;
  }
  if (df < 1 || xx === 0 || yy === 0) return { r: null, p: null, pairs };
  const r = Math.max(-1, Math.min(1, xy / Math.sqrt(xx * yy)));
  return { r, p: fTest({ squares: r * r, df: 1 }, { squares: remainder(1, r * r), df }).p, pairs };
}

/** Between every two tasters. */
export function pearsonMatrix(attributes: readonly Means[]): Correlation[][] {
  const rows: Correlation[][] = attributes[0].map(() => []);
  for (const [a, row] of rows.entries()) {
    for (const b of rows.keys()) row[b] = rows[b][a] ?? correlation(attributes.map((means) => [means[a], means[b]]));
  }
  return rows;
}
