import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { PYTHON } from '../../scripts/python.ts';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { PortableGraph } from '../../src/main/graph/portable.ts';
import { openSession } from '../../src/main/graph/session.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { Random } from '../../src/main/learn/random.ts';
import { extractorOf } from '../../src/main/recipes/composed/table.ts';
import { colourPlanes } from '../../src/main/recipes/features/planes.ts';
import { FEATURE_SETS } from '../../src/main/recipes/features/registry.ts';
import { declareInput } from '../../src/main/recipes/inputs.ts';
import { cropPiece } from '../../src/main/vision/crop.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';
import { lacksPython } from '../support/needs.ts';
import { expectInOtherRuntimes, expectPortable } from '../support/runtimes.ts';

const SETS = Object.values(FEATURE_SETS).filter((set) => 'build' in set);

async function featuresOf(side: number, masked: boolean, ...crops: Uint8Array[]) {
  const rows = crops.map(() => ({}) as Record<string, number>);
  for (const set of SETS) {
    const session = await openSession(extractorOf(set, { kind: 'crop', side }, masked).model, { threads: 1 });
    const { features } = await session.run({
      crop: { data: Buffer.concat(crops), dims: [crops.length, side, side, 3] },
    });
    await session.close();
    expect(features.dims).toEqual([crops.length, set.features.length]);
    for (const [row, found] of rows.entries()) {
      for (const [column, { name }] of set.features.entries())
        found[name] = features.data[row * set.features.length + column];
    }
  }
  return rows;
}

function noise(side: number, seed: number) {
  const random = new Random(seed);
  return new Uint8Array(side * side * 3).map(() => random.below(256));
}

function leaf(side: number) {
  const { picture } = renderScene('tobacco-leaf', { seed: 1, size: { width: 304, height: 228 } });
  const [region] = findPieces(picture, 'single', segmentationSchema.parse({}));
  return cropPiece(picture, region, { width: side, height: side }).data;
}

function expectClose(actual: Record<string, number>, expected: Record<string, number>) {
  for (const [name, value] of Object.entries(actual)) {
    // A cube root magnifies the rounding of a third moment that is near zero.
    const tolerance = name.endsWith('third') ? 5e-3 : 1e-4;
    expect(Math.abs(value - expected[name]) / Math.max(1, Math.abs(value)), name).toBeLessThan(tolerance);
  }
}

test.skipIf(lacksPython('pywt'))('every feature agrees with PyWavelets, scikit-image and OpenCV', async () => {
  const crops = [
    {
      side: 200,
      masked: false,
      data: renderScene('tea-tray', { seed: 1, size: { width: 200, height: 200 } }).picture.data,
    },
    { side: 128, masked: true, data: leaf(128) },
    { side: 33, masked: false, data: noise(33, 1) },
  ];
  const input = JSON.stringify(crops.map((crop) => ({ ...crop, data: [...crop.data] })));
  const expected = JSON.parse(execFileSync(PYTHON, [shippedFile('test/reference/features.py')], { input }).toString());
  for (const [index, { side, masked, data }] of crops.entries()) {
    const [actual] = await featuresOf(side, masked, data);
    expect(Object.keys(actual)).toHaveLength(48 + 16 + 6 + 6 + 12 + 9);
    expectClose(actual, expected[index]);
  }
});

test("a sample's features do not depend on its batch", async () => {
  const [[alone], [, second]] = [
    await featuresOf(32, true, leaf(32)),
    await featuresOf(32, true, noise(32, 1), leaf(32)),
  ];
  expectClose(second, alone);
});

test.each([false, true])('black, white and cyan crops give finite features (masked: %s)', async (masked) => {
  const flat = (colour: number[]) => new Uint8Array(16 * 16 * 3).map((_, at) => colour[at % 3]);
  const rows = await featuresOf(16, masked, flat([0, 0, 0]), flat([255, 255, 255]), flat([0, 255, 255]));
  expect(rows.flatMap(Object.entries).filter(([, value]) => !Number.isFinite(value))).toEqual([]);
  expect(Math.abs(rows[2]['hue-mean'])).toBeCloseTo(180, 2);
});

test('hues on either side of red average to red', async () => {
  const crop = new Uint8Array(16 * 16 * 3).map((_, at) => [200, 40, 20, 200, 20, 40][at % 6]);
  const [features] = await featuresOf(16, false, crop);
  expect(features['hue-mean']).toBeCloseTo(0, 3);
  expect(features['hsv-h-mean']).toBeCloseTo(0, 3);
  expect(features['hue-deviation']).toBeLessThan(7);
});

test.skipIf(lacksPython('openvino')).each([true, false])(
  "as a bundle has them, the features are the same in sorters' runtimes (masked: %s)",
  async (masked) => {
    const [side, crops] = [48, [leaf(48), noise(48, 1), noise(48, 2)]];
    const rows = await featuresOf(side, masked, ...crops);
    const trials = SETS.map((set) => {
      const graph = new PortableGraph();
      const planes = colourPlanes(graph, declareInput(graph, { kind: 'crop', side }), side, masked);
      graph.output('features', set.build(planes), ['batch', set.features.length]);
      expectPortable(graph.toBytes());
      return {
        name: set.title.en,
        model: graph.toBytes(),
        inputs: { crop: { data: Buffer.concat(crops), dims: [crops.length, side, side, 3] } },
        outputs: { features: rows.flatMap((row) => set.features.map(({ name }) => row[name])) },
      };
    });
    expectInOtherRuntimes(trials, 5e-3);
  },
);
