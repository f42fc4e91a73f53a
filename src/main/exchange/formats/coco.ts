import { posix } from 'node:path';
import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { boundsOf, boxOutline, type Outline, type Size } from '../../../shared/geometry/outline.ts';
import { areaOf, hasHoles } from '../../../shared/geometry/polygon.ts';
import { text } from '../../../shared/text.ts';
import { parseInput } from '../../../shared/validation.ts';
import { regionOf } from '../../vision/outlines.ts';
import type { ImportSource } from '../importing/source.ts';
import type { AnnotatedShape, ExportDataset, ExportFolder, Format, Item } from './format.ts';
import {
  convertEach,
  declare,
  numeric,
  parseJson,
  radians,
  readEach,
  statedSize,
  valuesFrom,
  word,
} from './reading.ts';
import { columnLengths, expandLengths, outlineOfColumns } from './runLengths.ts';
import { polygon, turned } from './shapes.ts';
import { attributesOf, classedShapes, TO_MASKS } from './writing.ts';

const fileSchema = z.object({
  images: z.array(z.object({ id: word, file_name: word, width: numeric.nullish(), height: numeric.nullish() })),
  categories: z.array(z.object({ id: word, name: word, supercategory: word.nullish() })).default([]),
  annotations: z.array(z.unknown()).default([]),
});

const maskSchema = z.object({ size: z.tuple([numeric, numeric]), counts: z.union([z.string(), z.array(z.number())]) });
const annotationSchema = z.object({
  image_id: word,
  category_id: word,
  // Needed only where there is no segmentation.
  bbox: z.array(numeric).catch([]),
  segmentation: z
    .union([z.array(z.array(numeric)), maskSchema, z.array(numeric).transform((ring) => [ring])])
    .nullish(),
  // CVAT writes a turned box as it was before the turn.
  attributes: z.looseObject({ rotation: radians }).catch({ rotation: 0 }),
  iscrowd: z.unknown().optional(),
  keypoints: z.array(z.unknown()).nullish(),
});

const CROWDS = text('Crowd regions imported as ordinary pieces', '按普通物料导入的群体区域（iscrowd）');
const KEYPOINTS = text('Pieces whose keypoints were not kept', '关键点未保留的物料');

const marks: Format['marks'] = {
  extension: 'json',
  test: (content) =>
    /"(images|annotations|image_id)"\s*:/.test(content) && /"(file_name|category_id|categories)"\s*:/.test(content),
};

export const coco: Format = {
  holdsShapes: true,
  holdsValues: true,
  marks,
  read: (source, classes) =>
    readEach(source, marks, (content, file) => readFile(parseJson(content), file, source, classes)),
  write: (dataset, target) => target.write('annotations.json', jsonOf(dataset, target)),
};

function readFile(json: unknown, file: string, source: ImportSource, classes: Set<string>): Item[] {
  if (Array.isArray(json)) {
    throw new LabError(
      "This is a bare COCO results array, a model's output without pictures or class names. Import the dataset's own file.",
      '这是 COCO 结果数组（模型的输出），不含图片和类别名称。请导入数据集本身的文件。',
    );
  }
  const { images, categories, annotations } = parseInput(fileSchema, json);
  requireOneMeaning(categories, 'name');
  requireOneMeaning(images, 'file_name');
  const names = new Map(categories.toSorted((a, b) => Number(a.id) - Number(b.id)).map(({ id, name }) => [id, name]));
  // A picture can be listed twice, with some of its shapes under each id.
  const byFile = new Map(images.map((image) => [image.file_name, { ...image, shapes: [] as AnnotatedShape[] }]));
  const shapes = new Map(images.map(({ id, file_name }) => [id, byFile.get(file_name)?.shapes]));
  const used = new Set<string>();

  convertEach(annotations, source, file, (entry) => {
    const annotation = parseInput(annotationSchema, entry);
    const [list, className] = [shapes.get(annotation.image_id), names.get(annotation.category_id)];
    if (!list || className === undefined) {
      const id = list ? `category_id ${annotation.category_id}` : `image_id ${annotation.image_id}`;
      throw new LabError(`An annotation has ${id}, which the file does not list.`, `有标注的 ${id} 未在文件中列出。`);
    }
    list.push({ className, outline: outlineOf(annotation), values: valuesFrom(annotation.attributes, source) });
    used.add(annotation.category_id);
    if (Number(annotation.iscrowd)) source.log.convert(CROWDS);
    if (annotation.keypoints?.length) source.log.convert(KEYPOINTS);
  });
  // Roboflow lists the set's own name as a category above the others, and other tools the background.
  const isHeading = (name: string): boolean =>
    /^background$/i.test(name) ||
    categories.some((other) => other.supercategory === name && names.get(other.id) !== name);
  declare(
    classes,
    [...names].flatMap(([id, name]) => (used.has(id) || !isHeading(name) ? name : [])),
  );

  // instances_val2017.json goes with the folder val2017.
  const subset = posix.parse(file).name.replace(/^(instances|person_keypoints|stuff)_/, '');
  return convertEach(byFile.values(), source, file, ({ file_name, width, height, shapes }) => ({
    name: source.pictureFor(file, `images/${subset}/${file_name}`, `${subset}/${file_name}`, file_name),
    frame: statedSize(width, height),
    shapes,
  }));
}

function requireOneMeaning<Key extends string>(entries: Record<Key | 'id', string>[], key: Key): void {
  const meanings = new Map(entries.map((entry) => [entry.id, entry[key]]));
  const clash = entries.find((entry) => meanings.get(entry.id) !== entry[key]);
  if (!clash) return;
  const [one, other] = [clash[key], meanings.get(clash.id)];
  throw new LabError(
    `"${one}" and "${other}" share an id, so their shapes cannot be told apart.`,
    `“${one}”和“${other}”的 id 相同，无法区分各自的形状。`,
  );
}

function outlineOf({ segmentation, bbox, attributes }: z.output<typeof annotationSchema>): Outline {
  if (segmentation && 'counts' in segmentation) {
    const { counts, size } = segmentation;
    return outlineOfColumns(typeof counts === 'string' ? expandLengths(counts) : counts, {
      height: size[0],
      width: size[1],
    });
  }
  const rings = segmentation?.filter((ring) => ring.length >= 6) ?? [];
  const drawn = rings.flatMap(polygon);
  if (drawn.length > 0) return drawn;
  // Tools disagree on what a fifth number is, and on where such a box starts.
  if (bbox.length !== 4)
    throw new LabError(
      'An annotation has neither an outline nor a bbox of four numbers.',
      '有标注既没有轮廓，也没有由四个数组成的 bbox。',
    );
  return turned(boxOutline({ x: bbox[0], y: bbox[1], width: bbox[2], height: bbox[3] }), attributes.rotation);
}

/** In pieces, with the annotations first, so that only the short list of images is held. */
async function* jsonOf(dataset: ExportDataset, target: ExportFolder): AsyncGenerator<string> {
  const categories = dataset.classes.map((name, i) => ({ id: i + 1, name, supercategory: '' }));
  const images: object[] = [];
  let id = 0;
  let pending = `{"info":{"description":"LeafLab"},"licenses":[],"categories":${JSON.stringify(categories)},\n"annotations":[`;
  for await (const sample of dataset.samples()) {
    const shapes = classedShapes(sample, target);
    const file_name = `images/${sample.name}`;
    const image_id = images.push({ id: images.length + 1, file_name, width: sample.width, height: sample.height });
    await target.addPicture(file_name, sample, shapes.length);
    for (const shape of shapes) {
      const { className, outline } = shape;
      const category_id = dataset.classes.indexOf(className) + 1;
      const annotation = {
        id: ++id,
        image_id,
        category_id,
        iscrowd: 0,
        ...geometryOf(outline, sample, target),
        ...attributesOf(shape, dataset),
      };
      pending += `${id > 1 ? ',' : ''}\n${JSON.stringify(annotation)}`;
    }
    if (pending.length < 2 ** 16) continue;
    yield pending;
    pending = '';
  }
  yield `${pending}],\n"images":${JSON.stringify(images)}}\n`;
}

function geometryOf(outline: Outline, size: Size, { log }: ExportFolder): object {
  const { x, y, width, height } = boundsOf(outline);
  const bbox = [x, y, width, height];
  if (!hasHoles(outline)) return { bbox, area: areaOf(outline), segmentation: outline.flat() };
  log.convert(TO_MASKS);
  const region = regionOf(outline, size);
  return {
    bbox,
    area: region.area,
    segmentation: { size: [size.height, size.width], counts: columnLengths(region, size) },
  };
}
