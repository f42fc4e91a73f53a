// How well parts are measured on unseen pieces, by the commands that a user would run: import, train, export, predict.
// The sets are ../shared/data/leaf-lesions and simulated shoots. The truth comes from the test files' own `area` fields.
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { shippedFile } from '../src/main/installation.ts';
import { regressionMetrics } from '../src/main/learn/evaluation/metrics.ts';
import type { Prediction } from '../src/main/models/predict.ts';
import { encodePicture } from '../src/main/vision/encode.ts';
import { outlineOf } from '../src/main/vision/outlines.ts';
import type { Region } from '../src/main/vision/region.ts';
import { outlineHolds, pointsOf } from '../src/shared/geometry/polygon.ts';
import { mean, range, sum } from '../src/shared/vector.ts';
import { leaflab } from '../test/support/leaflab.ts';
import { SHOOT_PARTS, simulatedShoots } from '../test/support/shoots.ts';

interface Annotation {
  image_id: number;
  category_id: number;
  area: number;
  segmentation: number[][];
  /** Only in the simulated set: the place of its piece's annotation. */
  piece?: number;
}

interface Coco {
  images: { id: number; file_name: string }[];
  categories: { id: number; name: string }[];
  annotations: Annotation[];
}

const { values: options } = parseArgs({
  options: {
    set: { type: 'string', default: 'leaf-lesions' },
    subject: { type: 'string' },
    minutes: { type: 'string', default: '10' },
  },
});

async function writeShoots(folder: string, seeds: number[]): Promise<void> {
  const names = ['shoot', ...SHOOT_PARTS];
  const coco: Coco = { images: [], categories: names.map((name, id) => ({ id, name })), annotations: [] };
  await mkdir(folder);
  for (const id of seeds) {
    const { picture, shoots } = simulatedShoots(id, 0.3);
    await writeFile(join(folder, `${id}.png`), await encodePicture(picture, 'png'));
    coco.images.push({ id, file_name: `${id}.png` });
    const add = (name: string, region: Region, piece?: number): number => {
      const segmentation = outlineOf(region).map(([outer]) => outer);
      return (
        coco.annotations.push({
          image_id: id,
          category_id: names.indexOf(name),
          area: region.area,
          segmentation,
          piece,
        }) - 1
      );
    };
    for (const { region, parts } of shoots) {
      const piece = add('shoot', region);
      for (const part of parts) add(part.name, part.region, piece);
    }
  }
  await writeFile(join(folder, 'coco.json'), JSON.stringify(coco));
}

/** For each marked piece, its marked parts and those of the found piece that lies on it. One that is missed has none. */
function pairsOf({ images, categories, annotations }: Coco, predictions: Prediction[], part: string) {
  const [ofPieces, ofPart] = [categories[0].id, categories.find(({ name }) => name === part)?.id];
  return [...annotations.entries()].flatMap(([place, piece]) => {
    if (piece.category_id !== ofPieces) return [];
    const marked = annotations.filter(
      (one) => one.image_id === piece.image_id && one.category_id === ofPart && (one.piece ?? place) === place,
    );
    const name = images.find(({ id }) => id === piece.image_id)?.file_name;
    const rim = piece.segmentation.flatMap(pointsOf);
    const [xs, ys] = [rim.map(({ x }) => x), rim.map(({ y }) => y)];
    const box = [
      Math.min(...xs),
      Math.min(...ys),
      Math.max(...xs),
      Math.min(...ys),
      Math.max(...xs),
      Math.max(...ys),
      Math.min(...xs),
      Math.max(...ys),
    ];
    const found =
      predictions
        .find(({ file }) => file.split(/[/\\]/).at(-1) === name)
        ?.objects.filter((one) => outlineHolds([[box]], one)) ?? [];
    const given = found.length === 1 ? found[0].parts?.find((one) => one.class === part) : undefined;
    return { wanted: { share: sum(marked.map(({ area }) => area)) / piece.area, count: marked.length }, given };
  });
}

const scratch = await mkdtemp(join(tmpdir(), 'leaflab-parts-'));
try {
  const isSimulated = options.set === 'shoots';
  const data = isSimulated ? scratch : shippedFile(`../shared/data/${options.set}`);
  if (isSimulated) {
    await writeShoots(join(data, 'train'), range(20));
    await writeShoots(
      join(data, 'test'),
      range(15).map((seed) => 100 + seed),
    );
  }
  const coco: Coco = JSON.parse(await readFile(join(data, 'test/coco.json'), 'utf8'));
  const parts = coco.categories.slice(1).map(({ name }) => name);
  const [project, bundle] = [['-w', join(scratch, 'lab'), '-p', 'parts'], join(scratch, 'bundle')];
  await leaflab(
    'import',
    join(data, 'train'),
    ...project,
    ...(options.subject ? ['--subject', options.subject] : []),
    '--parts',
    ...parts,
  );
  const run = await leaflab('train', ...project, '--minutes', options.minutes);
  await leaflab('export', ...project, '--out', bundle);
  const predictions: Prediction[] = await leaflab('predict', bundle, join(data, 'test'));
  console.log(`${options.set}${isSimulated ? ' (simulated)' : ''}: trained in ${run.seconds.toFixed(0)} s`);
  console.log(`Refused pictures: ${predictions.filter(({ refusals }) => refusals).length} of ${predictions.length}`);
  console.table(
    parts.map((part, kind) => {
      const pairs = pairsOf(coco, predictions, part);
      const shares = pairs.map(({ given }) => given?.share ?? 0);
      const { r2, rmse } = regressionMetrics(
        pairs.map(({ wanted }) => wanted.share),
        shares,
      );
      return {
        part,
        pieces: pairs.length,
        'not found as one': pairs.filter(({ given }) => !given).length,
        'share R²': r2.toFixed(3),
        'R² in the report': run.parts.classes[kind].r2?.toFixed(3),
        'share RMSE': rmse.toFixed(4),
        'count right': mean(pairs.map(({ wanted, given }) => Number(wanted.count === given?.count))).toFixed(2),
      };
    }),
  );
} finally {
  await rm(scratch, { recursive: true, force: true });
}
