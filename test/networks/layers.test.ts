import { expect, test } from 'vitest';
import { multiply, sum } from '../../src/main/graph/gradients/arithmetic.ts';
import { gradients } from '../../src/main/graph/gradients/traced.ts';
import { Graph } from '../../src/main/graph/graph.ts';
import { openSession } from '../../src/main/graph/session.ts';
import { convolution, normalisedConvolution } from '../../src/main/learn/network/convolutions.ts';
import { meanAndPeak, radialBasis, relu, residual, subsampling, tanh } from '../../src/main/learn/network/layers.ts';
import { type Layer, sequence } from '../../src/main/learn/network/network.ts';
import { adam, muon } from '../../src/main/learn/network/optimisers.ts';
import { Stepper } from '../../src/main/learn/network/stepper.ts';
import reference from '../reference/networks.json' with { type: 'json' };

type Stored = { dims: number[]; data: number[] };
const floats = ({ dims, data }: Stored) => ({ dims, data: Float32Array.from(data) });
const worstGap = (found: Float32Array, { data }: Stored) =>
  Math.max(...data.map((value, at) => Math.abs(found[at] - value)));

const optimiser = adam(0);
const name = 'layer';
const convolved = (size: number, stride: number, pad: number) =>
  sequence(convolution({ name, inputs: 2, outputs: 3, size, stride, pad, optimiser }), tanh);

const LAYERS: Record<string, Layer> = {
  '3x3': convolved(3, 1, 1),
  '3x3 at stride 2': convolved(3, 2, 1),
  '5x5 at stride 2': convolved(5, 2, 0),
  residual: residual(
    normalisedConvolution({ name, inputs: 2, outputs: 2, size: 3, stride: 1, pad: 1, optimiser }, optimiser),
    relu,
  ),
  subsampling: subsampling(name, 2, optimiser),
  'mean and peak': meanAndPeak,
  'radial basis': radialBasis(name, 4, 3, optimiser),
};

test.each(Object.entries(reference.layers))("%s gives PyTorch's output and gradients", async (kind, expected) => {
  const graph = new Graph();
  const traced = (stored: Stored) => ({ value: graph.floats(stored.data, stored.dims), dims: stored.dims });
  const inputs = Object.fromEntries(Object.entries(expected.inputs).map(([key, stored]) => [key, traced(stored)]));
  const unused = traced({ dims: [1], data: [0] });
  const read = (parameter: { name: string }) => inputs[parameter.name.split('.')[1]] ?? unused;
  const output = LAYERS[kind].trace({ graph, read, write() {} }, inputs.maps);
  const loss = sum(graph, multiply(graph, output, traced(expected.pull)), [0, 1, 2, 3]);
  graph.output('output', output.value, expected.output.dims);
  for (const [key, input] of Object.entries(inputs)) graph.output(key, gradients(graph, loss, [input])[0], input.dims);

  const found = await (await openSession(graph.toBytes(), { threads: 1 })).run({});
  for (const [key, stored] of Object.entries({ output: expected.output, ...expected.gradients })) {
    expect(found[key].dims).toEqual(stored.dims);
    expect(worstGap(found[key].data, stored), key).toBeLessThan(1e-4);
  }
});

test.each([
  ['adam', adam(0.1)],
  ['muon', muon(0.1)],
] as const)("three steps of %s give PyTorch's losses and weights", async (kind, optimiser) => {
  const { pixels, targets, start, losses, end } = reference[kind];
  const linear = convolution({ name, inputs: 3, outputs: 4, size: 2, stride: 2, pad: 0, optimiser });
  const [kernels, bias] = linear.parameters;
  const stepper = new Stepper(
    { linear: { ...linear, parameters: [kernels, { ...bias, optimiser: undefined }] } },
    { threads: 1 },
  );
  const state = { [kernels.name]: floats(start), [bias.name]: { data: new Float32Array(4), dims: bias.dims } };
  const batch = { pixels: { data: Uint8Array.from(pixels.data), dims: pixels.dims }, targets: floats(targets) };
  for (const [step, loss] of losses.entries()) {
    expect(Math.abs((await stepper.step(state, batch, step, 1)).loss - loss)).toBeLessThan(1e-4);
  }
  expect(worstGap(state[kernels.name].data, end)).toBeLessThan(1e-4);
});
