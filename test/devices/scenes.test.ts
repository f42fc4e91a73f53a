import { expect, test } from 'vitest';
import { nearestPiece, renderScene, SCENES, type SceneName } from '../../src/main/devices/simulated/scenes.ts';
import { findPieces } from '../../src/main/vision/findPieces.ts';
import { measure } from '../../src/main/vision/measure.ts';
import { segmentationSchema } from '../../src/shared/segmentation.ts';

test.each(Object.keys(SCENES) as SceneName[])('%s depends on its seed alone', (name) => {
  const pixels = (seed: number) =>
    Buffer.from(renderScene(name, { seed, size: { width: 120, height: 90 } }).picture.data);
  expect(pixels(1).equals(pixels(1))).toBe(true);
  expect(pixels(1).equals(pixels(2))).toBe(false);
});

test.each(['loose-tea', 'fresh-shoot', 'fresh-shoots', 'tobacco-leaf'] as const)(
  'the truth about %s is what segmentation finds',
  (name) => {
    for (const className of SCENES[name].classes) {
      const { picture, pieces } = renderScene(name, { seed: 5, classes: [className] });
      const found = findPieces(picture, SCENES[name].subject, segmentationSchema.parse({})).map((region) =>
        measure(region),
      );
      expect(found).toHaveLength(pieces.length);
      for (const { x, y, area } of found) {
        const truth = nearestPiece(pieces, { x, y });
        expect(truth.className).toBe(className);
        expect(Math.hypot(truth.x - x, truth.y - y)).toBeLessThan(2);
        expect(Math.abs(area / truth.area - 1)).toBeLessThan(0.1);
      }
    }
  },
);
