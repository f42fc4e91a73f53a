import { dot, mean, sum } from '../../../shared/vector.ts';
import { principalAxes } from '../../learn/algebra/eigen.ts';
import { matrix, rowOf } from '../../learn/matrix.ts';
import { fTest, meanSquare, type Source } from './distributions.ts';
import { type Grid, remainder, sumOfSquares, transposed } from './grid.ts';

export interface Anova {
  productF: number | null;
  productP: number | null;
  tasterF: number | null;
  tasterP: number | null;
  interactionF: number | null;
  interactionP: number | null;
  /** The variance between replicates. */
  mse: number | null;
  df: Record<'product' | 'taster' | 'interaction' | 'error', number>;
}

/** What is left once each group has its own mean. */
export function within(groups: readonly number[][]): Source {
  const filled = groups.filter((group) => group.length > 0);
  return { squares: sum(filled.map(sumOfSquares)), df: sum(filled.map((group) => group.length - 1)) };
}

/** What a fuller model explains of a simpler one's residual. */
export function gain(simpler: Source, fuller: Source): Source {
  return { squares: remainder(simpler.squares, fuller.squares), df: simpler.df - fuller.df };
}

/**
 * Two-way ANOVA with tasters random: both main effects are tested against the interaction.
 * Sums of squares are of type II, which stay defined when a taster missed a sample altogether.
 */
export function anova(grid: Grid): Anova {
  const bySample = transposed(grid);
  const additive = additiveResidual(grid.length >= bySample.length ? grid : bySample);
  const error = within(grid.flat());
  const product = gain(withinRows(grid), additive);
  const taster = gain(withinRows(bySample), additive);
  const interaction = gain(additive, error);
  // A lone taster leaves no interaction to test against.
  const against = interaction.df > 0 ? interaction : error;
  const [ofProduct, ofTaster, ofInteraction] = [
    fTest(product, against),
    fTest(taster, against),
    fTest(interaction, error),
  ];
  return {
    productF: ofProduct.f,
    productP: ofProduct.p,
    tasterF: ofTaster.f,
    tasterP: ofTaster.p,
    interactionF: ofInteraction.f,
    interactionP: ofInteraction.p,
    mse: meanSquare(error),
    df: { product: product.df, taster: taster.df, interaction: interaction.df, error: error.df },
  };
}

function withinRows(grid: Grid): Source {
  return within(grid.map((row) => row.flat()));
}

/**
 * The residual of row + column effects. The rows are absorbed, which leaves the normal equations C·b = q
 * of the columns alone; they explain qᵀC⁺q, with as many degrees of freedom as C has rank.
 */
function additiveResidual(grid: Grid): Source {
  const size = grid[0]?.length ?? 0;
  const [c, q] = [matrix(size, size), new Float64Array(size)];
  for (const row of grid) {
    const values = row.flat();
    const centre = mean(values);
    const scored = [...row.keys()].filter((column) => row[column].length > 0);
    for (const a of scored) {
      q[a] += sum(row[a]) - row[a].length * centre;
      c.values[a * size + a] += row[a].length;
      for (const b of scored) c.values[a * size + b] -= (row[a].length * row[b].length) / values.length;
    }
  }
  const { values, vectors } = principalAxes(c);
  const explained = values.flatMap((value, axis) => (value > 1e-9 ? dot(rowOf(vectors, axis), q) ** 2 / value : []));
  return gain(withinRows(grid), { squares: sum(explained), df: explained.length });
}
