import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { openOnGpu } from '../../src/main/graph/gpu.ts';
import { Graph } from '../../src/main/graph/graph.ts';
import { openSession } from '../../src/main/graph/session.ts';
import { lacksPython } from '../support/needs.ts';

function sampler() {
  const graph = new Graph('sampler');
  const x = graph.cast(graph.input('x', 'uint8', ['batch', 3]), 'float32');
  const centred = graph.sub(x, graph.reduce('ReduceMean', x, [-1]));
  const leaky = graph.op('LeakyRelu', [graph.op('Clip', [centred, undefined, 2])], { alpha: 2 });
  const [, places] = graph.ops(2, 'TopK', [x, [1]]);
  const filler = graph.op('ConstantOfShape', [[1]], { value: { data: Float32Array.of(0.5), dims: [1] } });
  graph.op('Exp', [graph.floats([1, 2])]);
  graph.output('leaky', graph.add(leaky, filler), ['batch', 3]);
  graph.output('largest', places, ['batch', 1], 'int64');
  graph.metadata.set('classes', '["单芽"]');
  return graph.toBytes();
}

const x = { data: Uint8Array.of(1, 2, 6, 9, 3, 3), dims: [2, 3] };

test('a graph computes what was written', async () => {
  const { leaky, largest } = await (await openSession(sampler(), { threads: 1 })).run({ x });
  expect([...leaky.data]).toEqual([-3.5, -1.5, 2.5, 2.5, -3.5, -3.5]);
  expect(largest).toEqual({ data: BigInt64Array.of(2n, 0n), dims: [2, 1] });
});

test('asking for a graphics card gives a working session, with or without one', async () => {
  const { leaky } = await (await openOnGpu(sampler(), { x })).run({ x });
  expect(leaky.data[0]).toBe(-3.5);
});

test('a constant must fill its shape', () => {
  expect(() => new Graph().floats([1, 2, 3], [2, 2])).toThrow('3 numbers do not fill [2,2]');
});

test.skipIf(lacksPython('onnx'))("ONNX's own checker accepts the file, and unused nodes are left out", () => {
  const script = `
import json, sys, onnx
model = onnx.load_from_string(sys.stdin.buffer.read())
onnx.checker.check_model(model, full_check=True)
print(json.dumps([model.ir_version, model.opset_import[0].version, model.metadata_props[0].value,
                  any(node.op_type == 'Exp' for node in model.graph.node)]))`;
  const found = JSON.parse(execFileSync(PYTHON, ['-c', script], { input: sampler(), encoding: 'utf8' }));
  expect(found).toEqual([8, 17, '["单芽"]', false]);
});
