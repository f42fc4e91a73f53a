import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { renderScene } from '../../src/main/devices/simulated/scenes.ts';
import { pixelInput } from '../../src/main/recipes/inputs.ts';
import { readInput } from '../../src/main/recipes/readInput.ts';
import { Cache } from '../../src/main/store/cache.ts';
import { inputKey } from '../../src/main/store/extraction.ts';
import { loadPicture } from '../../src/main/store/load.ts';
import { measuredSample } from '../../src/main/store/sample.ts';
import { readDataset } from '../../src/main/training/dataset.ts';
import { folderOf, openLab } from '../exchange/lab.ts';

test.each(['whole', 'single'] as const)('import keeps the very crop that training would read: %s', async (subject) => {
  const size = { width: 501, height: 402 };
  const { data } = renderScene('tobacco-leaf', { seed: 1, size }).picture;
  const image = () => sharp(data, { raw: { ...size, channels: 3 } });
  const files = {
    'a/plain.jpg': await image().jpeg().toBuffer(),
    'a/turned.jpg': await image().withMetadata({ orientation: 6 }).jpeg().toBuffer(),
    'b/mirrored.png': await image().withMetadata({ orientation: 2 }).png().toBuffer(),
    'b/tiled.tif': await image().tiff({ tile: true }).toBuffer(),
  };
  const lab = openLab();
  const cut = files['a/plain.jpg'].subarray(0, -300);
  const report = await lab.import(folderOf({ ...files, 'a/cut.jpg': cut }), { subject });
  expect(report).toMatchObject({ images: 4, skipped: [{ file: 'a/cut.jpg' }] });

  const [input, cache] = [pixelInput(subject), new Cache(lab.workspace, 'features')];
  onTestFinished(() => cache.close());
  for (const sample of readDataset(lab.workspace, { projectId: lab.project().id }, 'image', null).samples) {
    const picture = await loadPicture(lab.workspace, sample.picture);
    const fresh = readInput(input, [{ ...measuredSample(sample, null), picture }]).data as Uint8Array;
    expect(cache.get(inputKey(input, null, sample))?.equals(fresh)).toBe(true);
  }
});
