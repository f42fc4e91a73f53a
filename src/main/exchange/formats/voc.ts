import { posix } from 'node:path';
import { z } from 'zod';
import { type Box, boundsOf, type Outline, type Size } from '../../../shared/geometry/outline.ts';
import { isBox } from '../../../shared/geometry/polygon.ts';
import { parseInput } from '../../../shared/validation.ts';
import { withoutExtension } from '../importing/pictureIndex.ts';
import type { ImportSource } from '../importing/source.ts';
import type { AnnotatedShape, Format, Item } from './format.ts';
import { convertEach, declare, listedClasses, numeric, radians, readEach, statedSize, withoutArea } from './reading.ts';
import { polygon, rectangle, turned } from './shapes.ts';
import { classedShapes, lines, TO_BOXES } from './writing.ts';
import { DECLARATION, fieldsOf, parseRoot, select, textAt, toXml, type XmlElement } from './xml.ts';

const boxSchema = z.object({ xmin: numeric, ymin: numeric, xmax: numeric, ymax: numeric });
const turnedBoxSchema = z.object({ cx: numeric, cy: numeric, w: numeric, h: numeric, angle: numeric });

const marks: Format['marks'] = { extension: 'xml', test: (content) => /<(\w+:)?annotation[\s>]/.test(content) };

/** Pascal VOC, with coordinates as labelling tools write them: from 0, with no one-pixel offset. */
export const voc: Format = {
  holdsShapes: true,
  marks,

  async *read(source, classes) {
    declare(classes, await listedClasses(source));
    yield* readEach(source, marks, (content, file) => [readFile(parseRoot(content), file, source)]);
  },

  async write(dataset, target) {
    const stems: string[] = [];
    for await (const sample of dataset.samples()) {
      const shapes = classedShapes(sample, target);
      const { name: filename, width, height } = sample;
      await target.addPicture(`JPEGImages/${filename}`, sample, shapes.length);
      if (shapes.length === 0 && !sample.empty) continue;
      const boxOf = ({ className, outline }: AnnotatedShape): object => {
        if (!isBox(outline)) target.log.convert(TO_BOXES);
        return { name: className, bndbox: wholeBox(boundsOf(outline), sample) };
      };
      const held = new Set(shapes.flatMap(({ group, isPart }) => (group && !isPart ? group : [])));
      const isNested = ({ group, isPart }: AnnotatedShape): unknown => isPart && group && held.has(group);
      const nested = Map.groupBy(shapes.filter(isNested), ({ group }) => group);
      const object = shapes
        .filter((shape) => !isNested(shape))
        .map((shape) => ({
          ...{ name: shape.className, pose: 'Unspecified', truncated: 0, difficult: 0 },
          ...boxOf(shape),
          part: nested.get(shape.group)?.map(boxOf) ?? [],
        }));
      const annotation = { folder: 'JPEGImages', filename, size: { width, height, depth: 3 }, segmented: 0, object };
      stems.push(withoutExtension(filename));
      await target.write(`Annotations/${stems.at(-1)}.xml`, DECLARATION + toXml({ annotation }));
    }
    await target.write('labels.txt', lines(dataset.classes));
    await target.write('ImageSets/Main/default.txt', lines(stems));
  },
};

/** Most readers of VOC take its coordinates with int(), which fails on a fraction. */
function wholeBox({ x, y, width, height }: Box, size: Size): z.output<typeof boxSchema> {
  const within = (value: number, least: number, most: number): number =>
    Math.min(most, Math.max(least, Math.round(value)));
  const [xmin, ymin] = [within(x, 0, size.width - 1), within(y, 0, size.height - 1)];
  return { xmin, ymin, xmax: within(x + width, xmin + 1, size.width), ymax: within(y + height, ymin + 1, size.height) };
}

function readFile(root: XmlElement, file: string, source: ImportSource): Item {
  const stem = withoutExtension(file);
  // The name inside goes stale when both files are renamed.
  const [paired] = [stem, stem.replace(/(^|\/)Annotations\//i, '$1JPEGImages/')]
    .map((path) => source.index.at(path))
    .find((names) => names.length === 1) ?? [source.pictureFor(file, posix.basename(stem), textAt(root, 'filename'))];
  const objects = select(root, 'object');
  const shapesOf = (elements: XmlElement[], isPart: boolean): AnnotatedShape[] =>
    convertEach(elements, source, file, (one) => ({ className: textAt(one, 'name'), outline: outlineOf(one), isPart }));
  const parts = select(root, 'object/part').filter((part) => textAt(part, 'name'));
  return {
    name: paired,
    frame: statedSize(textAt(root, 'size/width'), textAt(root, 'size/height')),
    empty: objects.length === 0,
    shapes: [...shapesOf(objects, false), ...shapesOf(parts, true)],
  };
}

function outlineOf(object: XmlElement): Outline {
  const [points, turnedBox, box] = ['polygon', 'robndbox', 'bndbox'].map((name) =>
    select(object, name).map(fieldsOf).at(0),
  );
  // X-AnyLabeling and Roboflow add a polygon as x1, y1, x2, …, and roLabelImg a turned box.
  if (points?.x3) {
    const count = Object.keys(points).filter((name) => /^x\d+$/.test(name)).length;
    const values = Array.from({ length: count }, (_, i) => [points[`x${i + 1}`], points[`y${i + 1}`]]);
    return polygon(parseInput(z.array(numeric), values.flat()));
  }
  if (turnedBox) {
    const { cx, cy, w, h, angle } = parseInput(turnedBoxSchema, turnedBox);
    return turned(rectangle([cx - w / 2, cy - h / 2, cx + w / 2, cy + h / 2]), angle);
  }
  if (!box) throw withoutArea('object without bndbox');
  const { xmin, ymin, xmax, ymax } = parseInput(boxSchema, box);
  // CVAT writes a turned box as it was before the turn.
  const rotation = select(object, 'attributes/attribute')
    .map(fieldsOf)
    .find(({ name }) => name === 'rotation');
  return turned(rectangle([xmin, ymin, xmax, ymax]), parseInput(radians, rotation?.value));
}
