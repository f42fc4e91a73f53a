import { text } from '../../../shared/text.ts';
import type { Value } from '../../graph/graph.ts';
import { GREY_STATISTICS } from './greyLevel.ts';
import { greyOf, inRow, meanOver, momentsOf, type PlaneFeatures, type Planes } from './planes.ts';

/** Daubechies's low-pass decomposition filters. */
const FILTERS = {
  sym4: [
    -0.07576571478927333, -0.02963552764599851, 0.49761866763201545, 0.8037387518059161, 0.29785779560527736,
    -0.09921954357684722, -0.012603967262037833, 0.0322231006040427,
  ],
  db4: [
    -0.010597401785069032, 0.0328830116668852, 0.030841381835560764, -0.18703481171909309, -0.027983769416859854,
    0.6308807679298589, 0.7148465705529157, 0.2303778133088965,
  ],
};

const LEVELS = [1, 2];
const BANDS = {
  a: text('approximation', '低频'),
  h: text('horizontal', '水平'),
  v: text('vertical', '垂直'),
  d: text('diagonal', '对角'),
};
const MOMENTS = ['mean', 'deviation', 'third'] as const;

/** Filtering and halving a line, mirrored at its ends, as a matrix: one product is far quicker than a strided Conv. */
function halving(filter: readonly number[], length: number, half: number): Float32Array {
  const matrix = new Float32Array(half * length);
  for (let row = 0; row < half; row++) {
    filter.forEach((weight, tap) => {
      const at = (2 * row + 1 - tap + 2 * length * filter.length) % (2 * length);
      matrix[row * length + Math.min(at, 2 * length - 1 - at)] += weight;
    });
  }
  return matrix;
}

/** One level of the transform of one channel, giving the four bands as channels. */
function decompose({ graph, values, side, mask }: Planes, low: readonly number[]): Planes {
  const half = (side + low.length - 1) >> 1;
  const high = low.toReversed().map((weight, tap) => (tap % 2 ? weight : -weight));
  const [lows, highs] = [low, high].map((filter) => graph.constant(halving(filter, side, half), [half, side]));
  const both = graph.concat([lows, highs], 0);
  const across = (plane: Value, filter: Value): Value => graph.op('MatMul', [plane, graph.transpose(filter, [1, 0])]);
  const columns = [lows, highs].map((filter) => graph.op('MatMul', [both, across(values, filter)]));
  // The approximation of a plane of ones is 2, so above 1 a coefficient lies mostly on the piece.
  const cover = mask && graph.op('Greater', [graph.op('MatMul', [lows, across(mask, lows)]), 1]);
  return {
    graph,
    values: graph.reshape(graph.concat(columns, 1), [0, 4, half, half]),
    channels: 4,
    side: half,
    mask: cover && graph.cast(cover, 'float32'),
  };
}

/** Fills the background with the piece's mean, so that its outline makes no edge. */
function levelled(planes: Planes): Planes {
  const { graph, values, mask } = planes;
  if (!mask) return planes;
  const mean = meanOver(planes, values);
  return { ...planes, values: graph.add(graph.mul(graph.sub(values, mean), mask), mean) };
}

export const wavelet: PlaneFeatures = {
  title: text('Wavelet statistics', '小波统计量'),
  features: Object.keys(FILTERS).flatMap((filter) =>
    LEVELS.flatMap((level) =>
      MOMENTS.flatMap((moment) =>
        Object.entries(BANDS).map(([band, { en, zh }]) => ({
          name: `${filter}-${band}${level}-${moment}`,
          title: text(
            `${filter} ${en} ${level} ${GREY_STATISTICS[moment].en}`,
            `${filter} 第 ${level} 层${zh}${GREY_STATISTICS[moment].zh}`,
          ),
        })),
      ),
    ),
  ),
  build(colour) {
    const { graph } = colour;
    const grey = levelled(greyOf(colour));
    const parts = Object.values(FILTERS).flatMap((filter) => {
      const first = decompose(grey, filter);
      const second = decompose({ ...first, values: graph.slice(first.values, 1, 0, 1), channels: 1 }, filter);
      return [first, second].map(momentsOf).flatMap((moments) => MOMENTS.map((name) => moments[name]));
    });
    return inRow(graph, parts);
  },
};
