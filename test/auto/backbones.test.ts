import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { discrepancy } from '../../src/main/bundle/checks.ts';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { hashOf } from '../../src/main/hash.ts';
import { chooseExtractions } from '../../src/main/labeling/assist/descriptions.ts';
import { fileOf, storeBackbone, storedBackbones } from '../../src/main/models/backbones.ts';
import { APPEARANCE_COLUMNS } from '../../src/main/store/appearance.ts';
import { floatsOf } from '../../src/main/store/cache.ts';
import { extract } from '../../src/main/store/extract.ts';
import { addBackbones } from '../../src/main/training/backbones/add.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';
import reference from '../reference/backbones.json' with { type: 'json' };
import { leaflab } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { stageMeans, tinyBackbone } from './tinyBackbones.ts';

const tiny = { dinov2: tinyBackbone('dinov2'), mobilenet: tinyBackbone('mobilenet'), resnet: tinyBackbone('resnet') };
const entry = {
  name: 'lab/tiny',
  architecture: 'resnet',
  sha256: hashOf(tiny.resnet),
  bytes: tiny.resnet.length,
  licence: 'MIT',
} as const;

let store: string;
beforeEach(() => {
  store = scratchFolder();
  vi.stubEnv('LEAFLAB_BACKBONES', store);
});

test.each(['dinov2', 'mobilenet', 'resnet'] as const)(
  'every stage of %s agrees with its own library',
  async (architecture) => {
    expect(discrepancy(await stageMeans(architecture, tiny[architecture]), reference[architecture])).toBeLessThan(1e-4);
  },
);

test('weights come from a folder, and can be removed', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, '权重'));
  writeFileSync(join(folder, '权重', 'model.safetensors'), tiny.resnet);
  const name = `resnet-${entry.sha256.slice(0, 8)}`;
  expect(await leaflab('backbone', 'add', folder)).toMatchObject([
    { stored: false },
    { stored: false },
    { stored: false, use: 'outlining' },
    { name, stored: true },
  ]);
  expect(await leaflab('backbone', 'remove', name)).toHaveLength(3);
});

test.each([
  ['a web page', Buffer.from('<html>Sign in</html>')],
  ['half a file', tiny.resnet.subarray(0, tiny.resnet.length / 2 + 1)],
  ['an empty file', Buffer.alloc(0)],
])('%s is refused by name', async (_, bytes) => {
  const file = join(scratchFolder(), 'model.safetensors');
  writeFileSync(file, bytes);
  await expect(addBackbones(file)).rejects.toThrow(/model\.safetensors: This is not a whole/);
  expect(storedBackbones()).toEqual([]);
});

test('Label describes pieces through a stored backbone, and carries on without a damaged one', async () => {
  const { picture } = renderScene('loose-tea', {
    seed: 1,
    size: { width: 320, height: 240 },
    mmPerPixel: 0.3,
    count: 2,
  });
  const regions = findPieces(picture, 'many', segmentationSchema.parse({}));
  const pieces = regions.map((region) => ({ picture, region, measurements: measure(region), scale: null }));
  const plain = await chooseExtractions(2);
  const backbone = await storeBackbone('resnet', tiny.resnet);
  const [appearance, embedding] = await chooseExtractions(2);
  expect([appearance]).toEqual(plain);
  expect(await extract(appearance, pieces[0])).toHaveLength(APPEARANCE_COLUMNS);
  expect(await chooseExtractions(1e6)).toEqual(plain);
  const [first, second] = await Promise.all(
    pieces.map(async (piece) => floatsOf((await extract(embedding, piece)) as Uint8Array)),
  );
  expect(first).not.toEqual(second);

  writeFileSync(fileOf(backbone), 'damaged');
  expect(await chooseExtractions(2)).toEqual(plain);
  await expect(backbone.load()).rejects.toThrow(/damaged/);
});
