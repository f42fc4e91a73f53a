import { expect, test } from 'vitest';
import { readBundle } from '../../src/main/bundle/read.ts';
import { operatorsOf } from '../../src/main/graph/runtimes.ts';
import { checkOperators } from '../../src/main/line/preflight/operators.ts';
import { extractorOf } from '../../src/main/recipes/composed/table.ts';
import { greyLevel } from '../../src/main/recipes/features/greyLevel.ts';
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { PROJECT, trainedLab } from './lab.ts';

// Training's own graph is what releases up to 0.3.0 exported.
const earlier = { files: new Map([['model.onnx', extractorOf(greyLevel, { kind: 'crop', side: 16 }, true).model]]) };

test.for([
  ['tensorrt', 'fail', 'in TensorRT (uint8 without Cast).'],
  ['opencv', 'fail', 'in OpenCV DNN (ScatterElements).'],
  ['rknn', 'fail', 'in RKNN (Abs, ReduceSumSquare, ScatterElements, Sign, Sum).'],
  ['openvino', 'pass', 'OpenVINO has every operator'],
  [null, 'warn', 'OpenCV DNN (ScatterElements) or TensorRT'],
] as const)('an earlier model of grey levels, for a sorter with %s: %s', ([runtime, result, words]) => {
  expect(checkOperators(earlier, runtime)).toMatchObject({ result, detail: { en: expect.stringContaining(words) } });
});

test("the manifest lists a model's operators, and a push checks them against the sorter's runtime", async () => {
  const { workspace } = await trainedLab();
  const [inLab, folder] = [['-w', workspace.folder], scratchFolder()];
  await leaflab('sorters', 'add', 'belt', folder, ...inLab, '--runtime', 'rknn');
  expect(await leaflab('sorters', 'set', 'belt', ...inLab, '--max-opset', '19')).toMatchObject({ runtime: 'rknn' });
  const pushed = await leaflab('push', ...inLab, '-p', PROJECT, '--to', 'belt');
  expect(JSON.stringify(pushed)).toContain('RKNN has every operator');
  const { manifest, files } = await readBundle(`${folder}/${PROJECT}/1`);
  expect(manifest.operators).toContain('Softmax');
  expect(manifest.operators).toEqual(operatorsOf(files.get('model.onnx') as Uint8Array));
});
