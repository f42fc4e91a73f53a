import { posix } from 'node:path';
import sharp from 'sharp';
import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import type { Outline, Part, Size } from '../../../shared/geometry/outline.ts';
import { parseInput } from '../../../shared/validation.ts';
import { decodePicture, inspectPicture } from '../../vision/decode.ts';
import { outlineOf } from '../../vision/outlines.ts';
import { maskOf, regionOfMask } from '../../vision/region.ts';
import { withoutExtension } from '../importing/pictureIndex.ts';
import type { ImportSource } from '../importing/source.ts';
import type { ExportCapture, ExportDataset, ExportFolder, Format, Item } from './format.ts';
import {
  ATTRIBUTES_DROPPED,
  convertEach,
  declare,
  isPseudoClass,
  listedClasses,
  numeric,
  parseJson,
  readEach,
  statedSize,
  valuesFrom,
  withoutArea,
  word,
} from './reading.ts';
import { ellipse, joinGroups, polygon, rectangle, TO_POLYGONS } from './shapes.ts';
import { attributesOf, groupNumber, lines, plainestForm, UNLABELLED } from './writing.ts';

const flagsSchema = z.record(z.string(), z.unknown()).nullish();
const fileSchema = z.object({
  flags: flagsSchema,
  shapes: z.array(z.unknown()),
  imagePath: z.string().nullish(),
  imageData: z.string().nullish(),
  imageWidth: numeric.nullish(),
  imageHeight: numeric.nullish(),
});
const shapeSchema = z.object({
  label: word.nullish(),
  points: z.array(z.tuple([numeric, numeric])),
  shape_type: z.string().nullish(),
  group_id: word.nullish(),
  mask: z.string().nullish(),
  description: z.unknown().optional(),
  flags: flagsSchema,
  attributes: flagsSchema,
});
type Entry = z.output<typeof shapeSchema>;

const POLYGONS = ['polygon', 'rotation', 'oriented_rectangle', 'quadrilateral'];

const marks: Format['marks'] = {
  extension: 'json',
  test: (content) => /"shapes"\s*:/.test(content) && /"(imagePath|imageData|shape_type|flags)"\s*:/.test(content),
};

/** One JSON file beside each picture, as labelme and X-AnyLabeling save it. */
export const labelme: Format = {
  holdsShapes: true,
  holdsValues: true,
  marks,

  async *read(source, classes) {
    declare(classes, await listedClasses(source));
    yield* readEach(source, marks, async (content, file) => [await readFile(content, file, source)]);
  },

  async write(dataset, target) {
    await target.write('labels.txt', lines(dataset.classes));
    for await (const sample of dataset.samples()) {
      const { name, className, shapes, width, height } = sample;
      await target.addPicture(name, sample, shapes.length);
      if (shapes.length === 0 && !className && !sample.empty) continue;
      const json = {
        version: '5.5.0',
        flags: Object.fromEntries(className ? dataset.classes.map((flag) => [flag, flag === className]) : []),
        shapes: await entriesOf(sample, dataset, target),
        imagePath: posix.basename(name),
        imageData: null,
        imageHeight: height,
        imageWidth: width,
      };
      await target.write(`${withoutExtension(name)}.json`, JSON.stringify(json));
    }
  },
};

async function readFile(content: string, file: string, source: ImportSource): Promise<Item> {
  const json = parseInput(fileSchema, parseJson(content));
  const picture = await pictureOf(json, file, source);
  const entries = convertEach(json.shapes, source, file, (entry) => parseInput(shapeSchema, entry));
  const masks = new Map<Entry, Outline>();
  for (const entry of entries) if (entry.mask) masks.set(entry, await maskOutline(entry.mask, entry.points));

  const shapes = convertEach(entries, source, file, (entry) => {
    const { label, group_id: group, flags, attributes, description } = entry;
    if (label && label !== UNLABELLED && isPseudoClass(label)) {
      throw new LabError(`A shape labelled ${label} is not an object.`, `标为 ${label} 的形状不是物料。`);
    }
    const outline = masks.get(entry) ?? drawnOutline(entry, source);
    if (description) source.log.convert(ATTRIBUTES_DROPPED);
    return {
      className: label === UNLABELLED ? undefined : (label ?? undefined),
      group,
      outline,
      values: valuesFrom({ ...flags, ...attributes }, source),
    };
  });
  const flags = Object.keys(json.flags ?? {}).filter((flag) => json.flags?.[flag] === true && !isPseudoClass(flag));
  if (json.shapes.length === 0 && flags.length === 1) return { ...picture, className: flags[0] };
  return {
    ...picture,
    shapes: joinGroups(shapes, source.log),
    frame: statedSize(json.imageWidth, json.imageHeight),
    empty: json.shapes.length === 0 && flags.length === 0,
    attributes: flags.length > 0 ? { flags: flags.join(', ') } : {},
  };
}

/** The picture of the same name comes first, because `imagePath` goes stale when both files are renamed. */
async function pictureOf(
  { imagePath, imageData }: z.output<typeof fileSchema>,
  file: string,
  source: ImportSource,
): Promise<Pick<Item, 'name' | 'embedded'>> {
  const stem = withoutExtension(file);
  const beside = source.index.at(stem);
  if (beside.length === 1) return { name: beside[0] };
  try {
    return { name: source.pictureFor(file, imagePath ?? '', posix.basename(stem)) };
  } catch (error) {
    if (!imageData) throw error;
    const embedded = Buffer.from(imageData, 'base64');
    return { name: `${stem}.${(await inspectPicture(embedded)).format.replace('jpeg', 'jpg')}`, embedded };
  }
}

function drawnOutline({ shape_type, points }: Entry, { log }: ImportSource): Outline {
  const kind = shape_type ?? 'polygon';
  if (POLYGONS.includes(kind)) return polygon(points.flat());
  if (kind === 'rectangle') return rectangle(points.flat());
  if (kind !== 'circle' || points.length !== 2) throw withoutArea(kind);
  const [[x, y], [rimX, rimY]] = points;
  const radius = Math.hypot(rimX - x, rimY - y);
  log.convert(TO_POLYGONS);
  return ellipse({ x, y }, radius, radius);
}

/** A PNG of zeros and ones, whose top-left pixel is the one that holds the first point. */
async function maskOutline(png: string, [[x, y] = [0, 0]]: Entry['points']): Promise<Outline> {
  const { data, width, height } = await decodePicture(Buffer.from(png, 'base64'));
  const mask = new Uint8Array(width * height).map((_, i) => data[3 * i]);
  return outlineOf(regionOfMask(mask, { x: Math.trunc(x), y: Math.trunc(y), width, height }));
}

async function entriesOf(sample: ExportCapture, dataset: ExportDataset, target: ExportFolder): Promise<object[]> {
  const entries: object[] = [];
  for (const [i, shape] of sample.shapes.entries()) {
    const { className: label = UNLABELLED, outline } = shape;
    const common = {
      label,
      group_id: groupNumber(shape, i) ?? null,
      description: '',
      flags: {},
      ...attributesOf(shape, dataset),
    };
    for (const part of outline) entries.push({ ...common, ...(await geometryOf(part, sample, target)) });
  }
  return entries;
}

async function geometryOf(part: Part, size: Size, target: ExportFolder): Promise<object> {
  const form = plainestForm(part, size, target);
  if ('points' in form) return { shape_type: 'polygon', points: form.points.map(({ x, y }) => [x, y]) };
  const { x, y, width, height } = 'box' in form ? form.box : form.mask.box;
  const corner = [x, y];
  if ('box' in form) return { shape_type: 'rectangle', points: [corner, [x + width, y + height]] };
  const pixels = sharp(maskOf(form.mask, form.mask.box), { raw: { width, height, channels: 1 } });
  const mask = (await pixels.toColourspace('b-w').png().toBuffer()).toString('base64');
  // Both corners are pixels of the mask.
  return { shape_type: 'mask', points: [corner, [x + width - 1, y + height - 1]], mask };
}
