import { balancingWeights } from './examples.ts';
import { type Matrix, mapValues } from './matrix.ts';
import { softmax } from './probabilities.ts';
import { type Mapping, UNCHANGED } from './transform.ts';

/** Forests and neighbours give exact zeros, which have no logarithm. */
export const FLOOR = 1e-6;
const [SHARPEST, SOFTEST] = [0.25, 20];

/** Probabilities raised to 1 / temperature and normalised again. No class changes rank. */
export function tempering(temperature = 1): Mapping {
  if (temperature === 1) return UNCHANGED;
  return {
    apply: (probabilities) => softmax(mapValues(probabilities, (value) => Math.log(value + FLOOR) / temperature)),
    toGraph(graph, probabilities) {
      const logarithms = graph.op('Log', [graph.add(probabilities, FLOOR)]);
      return graph.op('Softmax', [graph.div(logarithms, temperature)], { axis: 1 });
    },
  };
}

/** Of the log loss, along 1 / temperature. No logarithm is low enough for its power to vanish. */
function slopeAt(
  temperature: number,
  { columns, values }: Matrix,
  labels: readonly number[],
  weights: Float64Array,
): number {
  let slope = 0;
  for (let row = 0, at = 0; row < labels.length; row++) {
    const own = values[at + labels[row]];
    let total = 0;
    let excess = 0;
    for (const end = at + columns; at < end; at++) {
      const share = Math.exp(values[at] / temperature);
      total += share;
      excess += share * (values[at] - own);
    }
    slope += (weights[row] * excess) / total;
  }
  return slope;
}

/** The temperature that gives held-out `probabilities` the least log loss, every class counting alike. */
export function fitTemperature(probabilities: Matrix, labels: readonly number[]): number {
  const weights = balancingWeights(labels);
  const logarithms = mapValues(probabilities, (value) => Math.log(value + FLOOR));
  // The loss is convex in 1 / temperature, so the sign of its slope says on which side the best lies.
  let [low, high] = [SHARPEST, SOFTEST];
  while (high / low > 1.001) {
    const middle = Math.sqrt(low * high);
    if (slopeAt(middle, logarithms, labels, weights) > 0) low = middle;
    else high = middle;
  }
  return Math.sqrt(low * high);
}
