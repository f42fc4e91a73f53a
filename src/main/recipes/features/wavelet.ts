import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import type { Graph, Value } from '../../graph/graph.ts';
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

/** For each tap in turn, the place that it reads for each output. The line is mirrored at its ends. */
function placesOf(taps: number, length: number, half: number): number[] {
  return range(taps).flatMap((tap) =>
    range(half).map((output) => {
      const at = (2 * output + 1 - tap + 2 * length * taps) % (2 * length);
      return Math.min(at, 2 * length - 1 - at);
    }),
  );
}

/** One channel, filtered and halved along its rows and then its columns: a channel for each pair of filters. */
function halved(
  graph: Graph,
  plane: Value,
  side: number,
  half: number,
  filters: readonly (readonly number[])[],
): Value {
  const taps = filters[0].length;
  const weights = graph.floats(filters.flat(), [filters.length, taps]);
  // Whole rows are quick to gather, so each pass first turns the plane over. A strided Conv is far slower.
  const pass = (values: Value, channels: number, breadth: number): Value => {
    const rows = graph.op('Gather', [graph.transpose(values, [0, 1, 3, 2]), placesOf(taps, side, half)], { axis: 2 });
    const sums = graph.op('MatMul', [weights, graph.reshape(rows, [0, channels, taps, half * breadth])]);
    return graph.reshape(sums, [0, channels * filters.length, half, breadth]);
  };
  return pass(pass(plane, 1, side), filters.length, half);
}

/** One level of the transform of one channel, giving the four bands as channels. */
function decompose({ graph, values, side, mask }: Planes, low: readonly number[]): Planes {
  const half = (side + low.length - 1) >> 1;
  const high = low.toReversed().map((weight, tap) => (tap % 2 ? weight : -weight));
  // The approximation of a plane of ones is 2, so above 1 a coefficient lies mostly on the piece.
  const cover = mask && graph.op('Greater', [halved(graph, mask, side, half, [low]), 1]);
  return {
    graph,
    values: halved(graph, values, side, half, [low, high]),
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
