import { text } from '../../../shared/text.ts';
import type { Value } from '../../graph/graph.ts';
import { countPairs, entropyOf, quantised, sharesOf } from './histogram.ts';
import { greyOf, inRow, momentsOf, type PlaneFeatures, type Planes } from './planes.ts';

/** A level of 256 is counted as its pair of hexadecimal digits. */
const DIGITS = 16;

export const GREY_STATISTICS = {
  mean: text('mean', '均值'),
  deviation: text('deviation', '标准差'),
  third: text('third moment', '三阶矩'),
  smoothness: text('smoothness', '平滑度'),
  uniformity: text('uniformity', '一致性'),
  entropy: text('entropy', '熵'),
};
type Statistic = keyof typeof GREY_STATISTICS;

/** The histogram's descriptors, after Gonzalez and Woods. Each has one number for each channel. */
export function greyStatistics(planes: Planes): Record<Statistic, Value> {
  const { graph, channels, side } = planes;
  const { mean, variance, deviation, third } = momentsOf(planes);
  const level = graph.reshape(quantised(planes, DIGITS ** 2), [0, channels, side * side]);
  const high = graph.op('Floor', [graph.div(level, DIGITS)]);
  const low = graph.sub(level, graph.mul(high, DIGITS));
  const [counts] = countPairs({ graph, channels, levels: DIGITS, first: high, seconds: [low] });
  const shares = sharesOf(graph, graph.reshape(counts, [0, channels, DIGITS ** 2]));
  return {
    mean,
    deviation,
    third,
    smoothness: graph.div(variance, graph.add(variance, 255 ** 2)),
    uniformity: graph.reduce('ReduceSumSquare', shares, [-1]),
    entropy: entropyOf(graph, shares),
  };
}

export const greyLevel: PlaneFeatures = {
  title: text('Grey-level statistics', '灰度统计量'),
  features: Object.entries(GREY_STATISTICS).map(([name, { en, zh }]) => ({
    name: `grey-${name}`,
    title: text(`grey ${en}`, `灰度${zh}`),
  })),
  build: (colour) => inRow(colour.graph, Object.values(greyStatistics(greyOf(colour)))),
};
