import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import * as traced from '../../src/main/graph/gradients/arithmetic.ts';
import { convolve } from '../../src/main/graph/gradients/convolution.ts';
import { normalise } from '../../src/main/graph/gradients/normalisation.ts';
import { gradients, type Traced } from '../../src/main/graph/gradients/traced.ts';
import { Graph } from '../../src/main/graph/graph.ts';
import { openSession } from '../../src/main/graph/session.ts';
import { sizeOf } from '../../src/main/graph/tensor.ts';
import { Random } from '../../src/main/learn/random.ts';

const NUDGE = 0.01;

/** Every element's gradient against a central difference. */
async function checkGradients(shapes: number[][], compute: (graph: Graph, ...inputs: Traced[]) => Traced) {
  const random = new Random(1);
  // Values are distinct and off zero by more than a nudge, so that none crosses a kink of Relu or of a maximum.
  const draw = (dims: readonly number[]) =>
    Float32Array.from(random.shuffled(Array(sizeOf(dims)).keys()), (rank) => (rank - (sizeOf(dims) >> 1) + 0.5) / 20);
  const graph = new Graph();
  const inputs = shapes.map((dims, index) => ({ value: graph.input(`x${index}`, 'float32', dims), dims }));
  const result = compute(graph, ...inputs);
  const pull = Float32Array.from({ length: sizeOf(result.dims) }, () => random.normal());
  const pulled = traced.multiply(graph, result, { value: graph.constant(pull, result.dims), dims: result.dims });
  graph.output('result', result.value, result.dims);
  gradients(graph, traced.sum(graph, pulled, [...result.dims.keys()]), inputs).forEach((gradient, index) => {
    graph.output(`x${index}'`, gradient, shapes[index]);
  });

  const session = await openSession(graph.toBytes(), { threads: 1 });
  const feeds = Object.fromEntries(shapes.map((dims, index) => [`x${index}`, { data: draw(dims), dims }]));
  const found = await session.run(feeds);
  for (const [name, { data }] of Object.entries(feeds)) {
    for (const [at, value] of data.entries()) {
      const lossAt = async (moved: number) => {
        data[at] = moved;
        const { result } = await session.run(feeds);
        data[at] = value;
        return result.data.reduce((total, output, place) => total + output * pull[place], 0);
      };
      const slope = ((await lossAt(value + NUDGE)) - (await lossAt(value - NUDGE))) / (2 * NUDGE);
      expect(Math.abs(found[`${name}'`].data[at] - slope), `${name}[${at}]`).toBeLessThan(0.01 * (1 + Math.abs(slope)));
    }
  }
  await session.close();
}

// biome-ignore format: one case a line
const CASES: Record<string, Parameters<typeof checkGradients>> = {
  add: [[[2, 3], [2, 1]], traced.add],
  subtract: [[[1, 3], [2, 1]], traced.subtract],
  multiply: [[[2, 1, 3], [2, 4, 1]], traced.multiply],
  product: [[[2, 3], [3, 4]], traced.product],
  relu: [[[3, 4]], traced.relu],
  tanh: [[[3, 4]], traced.tanh],
  logSoftmax: [[[3, 4]], (graph, x) => traced.logSoftmax(graph, x, 0)],
  maximum: [[[2, 3, 4]], (graph, x) => traced.maximum(graph, x, [1])],
  normalise: [[[2, 3, 3, 2], [2]], normalise],
  'a pointwise convolution': [[[2, 3, 1, 2], [4, 2]], (graph, x, kernels) => convolve(graph, x, kernels, { size: 1, stride: 1, pad: 0 })],
  'a value used twice': [[[2, 3]], (graph, x) => traced.multiply(graph, traced.scale(graph, x, 3), traced.tanh(graph, x))],
};

test.each(Object.entries(CASES))('%s agrees with finite differences', (_, [shapes, compute]) =>
  checkGradients(shapes, compute),
);

test('a convolution of any window agrees with finite differences', async () => {
  const windows = fc
    .record({
      height: fc.integer({ min: 3, max: 6 }),
      width: fc.integer({ min: 3, max: 6 }),
      size: fc.integer({ min: 1, max: 4 }),
      stride: fc.integer({ min: 1, max: 3 }),
      pad: fc.nat(1),
    })
    .filter(({ height, width, size, stride }) => stride <= size && size <= Math.min(height, width));
  const property = fc.asyncProperty(windows, ({ height, width, ...window }) =>
    checkGradients(
      [
        [2, height, width, 2],
        [3, 2 * window.size ** 2],
      ],
      (graph, maps, kernels) => convolve(graph, maps, kernels, window),
    ),
  );
  await fc.assert(property, { numRuns: 12, seed: 1 });
});

test('a parameter that the loss does not use is a mistake', () => {
  const graph = new Graph();
  const [used, idle] = ['used', 'idle'].map((name) => ({ value: graph.input(name, 'float32', [1]), dims: [1] }));
  expect(() => gradients(graph, traced.tanh(graph, used), [idle])).toThrow('does not depend on idle');
});
