import { text } from '../../../shared/text.ts';
import { range } from '../../../shared/vector.ts';
import type { Value } from '../../graph/graph.ts';
import { countPairs, entropyOf, quantised, sharesOf } from './histogram.ts';
import { greyOf, inRow, type PlaneFeatures, type Planes } from './planes.ts';

const LEVELS = 16;

/** Anticlockwise from the right-hand neighbour. Pairs count both ways round, so 45° is also 225°. */
const ANGLES = [0, 45, 90, 135];

export const STATISTICS = {
  inertia: text('inertia', '惯性矩'),
  contrast: text('contrast', '对比度'),
  correlation: text('correlation', '相关性'),
  energy: text('energy', '能量'),
  homogeneity: text('homogeneity', '同质性'),
  entropy: text('entropy', '熵'),
};
export type Statistic = keyof typeof STATISTICS;

/** Symmetric co-occurrence at distance 1, as shares: [batch, channels, angles, levels²]. */
function matricesOf(planes: Planes, levels: number): Value {
  const { graph, channels, side } = planes;
  // Within a border of the spare level, a neighbour lies a fixed step along the flattened plane, and the pairs that
  // reach past the edge or the mask are not counted.
  const stride = side + 1;
  const padded = graph.op('Pad', [quantised(planes, levels), [0, 0, 0, 0, 0, 0, 2, 1], levels]);
  const line = graph.reshape(padded, [0, channels, (side + 2) * stride]);
  const from = (step: number): Value => graph.slice(line, 2, step, step + side * stride);
  const counts = [
    [1, stride - 1],
    [stride, stride + 1],
  ].flatMap((steps) => countPairs({ graph, channels, levels, first: from(0), seconds: steps.map(from) }));
  const kept = graph.reshape(graph.concat(counts, 2), [0, channels * ANGLES.length, levels, levels]);
  const symmetric = graph.add(kept, graph.transpose(kept, [0, 1, 3, 2]));
  return sharesOf(graph, graph.reshape(symmetric, [0, channels, ANGLES.length, levels * levels]));
}

/** Haralick's statistics, each [batch, channels, angles, 1]. */
function cooccurrence(planes: Planes, levels = LEVELS): Record<Statistic, Value> {
  const { graph } = planes;
  const shares = matricesOf(planes, levels);
  const table = (weight: (i: number, j: number) => number): Value =>
    graph.floats(range(levels * levels).map((cell) => weight(Math.floor(cell / levels), cell % levels)));
  const expected = (weights: Value): Value => graph.reduce('ReduceSum', graph.mul(shares, weights), [-1]);
  const inertia = expected(table((i, j) => (i - j) ** 2));
  const level = table((i) => i);
  const centred = graph.sub(level, expected(level));
  const variance = expected(graph.mul(centred, centred));
  return {
    inertia,
    contrast: expected(table((i, j) => Math.abs(i - j))),
    // In a symmetric matrix, inertia is 2σ²(1 − correlation). A flat plane then correlates perfectly.
    correlation: graph.sub(1, graph.div(inertia, graph.op('Max', [graph.mul(variance, 2), 1e-12]))),
    energy: expected(shares),
    homogeneity: expected(table((i, j) => 1 / (1 + (i - j) ** 2))),
    entropy: entropyOf(graph, shares),
  };
}

const BY_ANGLE = ['inertia', 'correlation', 'energy', 'homogeneity'] as const;

/** The features of `greyCooccurrence`, from one plane. */
export function statisticsByAngle(plane: Planes): Value {
  const statistics = cooccurrence(plane);
  return inRow(
    plane.graph,
    BY_ANGLE.map((name) => statistics[name]),
  );
}

export const greyCooccurrence: PlaneFeatures = {
  title: text('Co-occurrence by angle', '灰度共生矩阵（分方向）'),
  features: BY_ANGLE.flatMap((name) =>
    ANGLES.map((angle) => ({
      name: `${name}-${angle}`,
      title: text(`${STATISTICS[name].en} ${angle}°`, `${STATISTICS[name].zh} ${angle}°`),
    })),
  ),
  build: (colour) => statisticsByAngle(greyOf(colour)),
};

const AVERAGED = ['correlation', 'homogeneity', 'inertia', 'contrast', 'entropy', 'energy'] as const;

export const leafTexture: PlaneFeatures = {
  title: text('Leaf texture', '叶片纹理'),
  features: AVERAGED.map((name) => ({ name, title: STATISTICS[name] })),
  build(colour) {
    const statistics = cooccurrence(colour);
    return inRow(
      colour.graph,
      AVERAGED.map((name) => colour.graph.reduce('ReduceMean', statistics[name], [1, 2])),
    );
  },
};
