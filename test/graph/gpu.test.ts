import { InferenceSession, listSupportedBackends } from 'onnxruntime-node';
import { expect, test, vi } from 'vitest';
import { openOnGpu } from '../../src/main/graph/gpu.ts';
import { Graph } from '../../src/main/graph/graph.ts';

const offered = listSupportedBackends().some(({ name }) => name === 'cuda' || name === 'dml');
const create = InferenceSession.create.bind(InferenceSession);

/** The processor plays a graphics card, with one of the faults that cards have. */
function playCard(fault: string) {
  vi.spyOn(InferenceSession, 'create').mockImplementation(async (model, options) => {
    const session = await create(model as Uint8Array);
    if (options?.executionProviders?.[0] === 'cpu') return session;
    if (fault === 'no driver') throw new Error('libcuda is missing');
    const run = session.run.bind(session);
    vi.spyOn(session, 'run').mockImplementation(async (feeds) => {
      if (fault === 'no kernel') throw new Error('not implemented');
      const results = await run(feeds);
      if (fault === 'wrong numbers') results.y.data[1] = 4.5;
      if (fault === 'NaN') results.y.data[0] = Number.NaN;
      return results;
    });
    return session;
  });
}

test.skipIf(!offered).each([
  ['none', 'card'],
  ['no driver', 'processor'],
  ['no kernel', 'processor'],
  ['wrong numbers', 'processor'],
  ['NaN', 'processor'],
])('with a card whose fault is "%s", the graph runs on the %s', async (fault, place) => {
  playCard(fault);
  const graph = new Graph();
  graph.output('y', graph.mul(graph.input('x', 'float32', [2]), 2), [2]);
  const inputs = { x: { data: Float32Array.of(1, 2), dims: [2] } };
  const session = await openOnGpu(graph.toBytes(), inputs);
  expect(session.provider === 'cpu' ? 'processor' : 'card').toBe(place);
  expect([...(await session.run(inputs)).y.data]).toEqual([2, 4]);
});
