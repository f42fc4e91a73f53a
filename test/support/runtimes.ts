// Other runtimes than the product's own, as sorters have them.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { lackedBy } from '../../src/main/graph/runtimes.ts';
import { type Tensor, typeOf } from '../../src/main/graph/tensor.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { RUNTIME_KEYS } from '../../src/shared/line/runtimes.ts';
import { scratchFolder } from './scratch.ts';

interface Trial {
  name: string;
  model: Uint8Array;
  inputs: Record<string, Tensor>;
  outputs: Record<string, ArrayLike<number>>;
}

/** Python's onnxruntime, OpenVINO and OpenCV each give the outputs, relative to them where they are above 1. */
export function expectInOtherRuntimes(trials: Trial[], tolerance: number) {
  const folder = scratchFolder();
  const written = (name: string, bytes: NodeJS.ArrayBufferView) => {
    writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
  const jobs = trials.map(({ model, inputs }, at) => ({
    model: written(`${at}.onnx`, model),
    inputs: Object.fromEntries(
      Object.entries(inputs).map(([name, { data, dims }]) => [
        name,
        { type: typeOf(data), shape: dims, file: written(`${at}-${name}.bin`, data) },
      ]),
    ),
  }));
  const options = { input: JSON.stringify(jobs), maxBuffer: 2 ** 28 };
  const answers = JSON.parse(`${execFileSync(PYTHON, [shippedFile('test/reference/run_in_runtimes.py')], options)}`);
  for (const [at, { name, outputs }] of trials.entries()) {
    for (const runtime of ['onnxruntime', 'openvino', 'opencv']) {
      for (const [output, expected] of Object.entries(outputs)) {
        const got: number[] = answers[at][runtime][output];
        const gaps = Array.from(
          expected,
          (value, place) => Math.abs(got[place] - value) / Math.max(1, Math.abs(value)),
        );
        expect.soft(Math.max(...gaps), `${output} of ${name} in ${runtime}`).toBeLessThan(tolerance);
      }
    }
  }
}

export function expectPortable(model: Uint8Array) {
  expect(RUNTIME_KEYS.flatMap((runtime) => lackedBy(runtime, model))).toEqual([]);
}

/** Each exported bundle keeps to the operators that all runtimes take, and passes its own checks/ in the three. */
export function expectPortableBundles(folders: string[], tolerance = 2e-3) {
  const trials = folders.map((folder) => {
    const { recipe, checks, inputs, outputs } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'));
    const stored = ({ name, type }) => {
      const { buffer } = Uint8Array.from(readFileSync(join(folder, 'checks', `${name}.bin`)));
      return type === 'uint8' ? new Uint8Array(buffer) : new Float32Array(buffer);
    };
    const tensorOf = (port) => ({ data: stored(port), dims: [checks.samples, ...port.shape] });
    const model = readFileSync(join(folder, 'model.onnx'));
    expectPortable(model);
    return {
      name: recipe,
      model,
      inputs: Object.fromEntries(inputs.map((port) => [port.name, tensorOf(port)])),
      outputs: Object.fromEntries(outputs.map((port) => [port.name, stored(port)])),
    };
  });
  expectInOtherRuntimes(trials, tolerance);
}
