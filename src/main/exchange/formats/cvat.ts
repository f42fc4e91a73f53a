import { posix } from 'node:path';
import { z } from 'zod';
import { LabError } from '../../../shared/errors.ts';
import { type Field, LARGEST_NUMBER } from '../../../shared/fields.ts';
import type { Outline, Part, Size } from '../../../shared/geometry/outline.ts';
import { parseInput } from '../../../shared/validation.ts';
import { listedField } from '../importing/fieldKinds.ts';
import type { ImportSource } from '../importing/source.ts';
import type { ExportCapture, ExportDataset, ExportFolder, Format, Item, Written } from './format.ts';
import { convertEach, declare, numeric, radians, readEach, statedSize, valuesFrom, withoutArea } from './reading.ts';
import { outlineOfRows, rowLengths } from './runLengths.ts';
import { ellipse, joinGroups, polygon, rectangle, TO_POLYGONS, turned } from './shapes.ts';
import { groupNumber, plainestForm, UNLABELLED } from './writing.ts';
import { DECLARATION, localName, parseRoot, select, textAt, toXml, type XmlElement } from './xml.ts';

const numbers = z
  .string()
  .transform((list) => list.split(/[,;]/).map(Number))
  .pipe(z.array(z.number()));

/** By element name, from the element's attributes. */
const OUTLINES = new Map<string, z.ZodType<Outline>>([
  [
    'box',
    z
      .object({ xtl: numeric, ytl: numeric, xbr: numeric, ybr: numeric, rotation: radians })
      .transform(({ xtl, ytl, xbr, ybr, rotation }) => turned(rectangle([xtl, ytl, xbr, ybr]), rotation)),
  ],
  [
    'ellipse',
    z
      .object({ cx: numeric, cy: numeric, rx: numeric, ry: numeric, rotation: radians })
      .transform(({ cx, cy, rx, ry, rotation }) => turned(ellipse({ x: cx, y: cy }, rx, ry), rotation)),
  ],
  ['polygon', z.object({ points: numbers }).transform(({ points }) => polygon(parseInput(z.array(numeric), points)))],
  [
    'mask',
    z
      .object({ rle: numbers, left: numeric, top: numeric, width: numeric, height: numeric })
      .transform(({ rle, left, top, width, height }) => outlineOfRows(rle, { x: left, y: top, width, height })),
  ],
]);
const UNDEFINED = '__undefined__';
const AREALESS_LABELS = ['points', 'polyline', 'skeleton', 'cuboid'];

const marks: Format['marks'] = { extension: 'xml', test: (content) => /<(\w+:)?annotations[\s>]/.test(content) };

/** "CVAT for images 1.1". */
export const cvat: Format = {
  holdsShapes: true,
  holdsValues: true,
  marks,
  read: (source, classes) =>
    readEach(source, marks, (content, file) => readFile(parseRoot(content), file, source, classes)),
  write: (dataset, target) => target.write('annotations.xml', xmlOf(dataset, target)),
};

function readFile(root: XmlElement, file: string, source: ImportSource, classes: Set<string>): Item[] {
  if (select(root, 'track').length > 0) {
    throw new LabError(
      'This file holds video tracks. In CVAT, export the task as "CVAT for images".',
      '此文件含有视频轨迹（track）。请在 CVAT 中以“CVAT for images”格式导出。',
    );
  }
  const labels = select(root, 'meta/*/labels/label').filter(
    // A skeleton's joints are listed as labels with a parent.
    (label) => !AREALESS_LABELS.includes(textAt(label, 'type')) && !textAt(label, 'parent'),
  );
  declare(
    classes,
    labels.map((label) => textAt(label, 'name')),
  );
  for (const attribute of labels.flatMap((label) => select(label, 'attributes/attribute')))
    declareField(attribute, source);
  return convertEach(select(root, 'image'), source, file, (image) => readImage(image, file, source));
}

/** A list keeps the order that the task gave it. Text and check boxes are judged by their values. */
function declareField(attribute: XmlElement, { fields }: ImportSource): void {
  const [name, type] = [textAt(attribute, 'name'), textAt(attribute, 'input_type')];
  if (type === 'number') fields.push({ name, kind: 'number', values: [] });
  if (type === 'select' || type === 'radio') fields.push(listedField(name, textAt(attribute, 'values').split('\n')));
}

function valuesOf(element: XmlElement, source: ImportSource): Written {
  const pairs = select(element, 'attribute').map(({ attributes, text }) => [attributes.name ?? '', text.trim()]);
  return valuesFrom(Object.fromEntries(pairs), source);
}

/** CVAT gives a shape without a value the default, and shows `__undefined__` as none. A number cannot be left out. */
function declarationOf({ name, kind, classes }: Field): object {
  const isNumber = kind === 'number';
  const values = isNumber
    ? [-LARGEST_NUMBER, LARGEST_NUMBER, 0.001]
    : [UNDEFINED, ...classes.map((value) => value.name)];
  return {
    name,
    mutable: 'False',
    input_type: isNumber ? 'number' : 'select',
    default_value: isNumber ? 0 : UNDEFINED,
    values: values.join('\n'),
  };
}

function readImage(image: XmlElement, file: string, source: ImportSource): Item {
  const { name: written = '', subset = posix.parse(file).name, width, height } = image.attributes;
  const name = source.pictureFor(file, `images/${subset}/${written}`, `images/${written}`, written);
  const tags = select(image, 'tag').map(({ attributes }) => attributes.label);
  const drawn = select(image, '*').filter((element) => localName(element) !== 'tag');
  if (drawn.length === 0 && tags.length === 1)
    return { name, className: tags[0], values: { file, written: valuesOf(select(image, 'tag')[0], source) } };

  const shapes = convertEach(drawn, source, `${file} (${name})`, (element) => {
    const kind = localName(element);
    const schema = OUTLINES.get(kind);
    if (!schema) throw withoutArea(kind);
    const outline = parseInput(schema, element.attributes);
    const { label, group_id: group } = element.attributes;
    if (kind === 'ellipse') source.log.convert(TO_POLYGONS);
    return {
      className: label === UNLABELLED ? undefined : label,
      group: group === '0' ? undefined : group,
      outline,
      values: valuesOf(element, source),
    };
  });
  const attributes: Item['attributes'] = tags.length > 0 ? { tags: tags.join(', ') } : {};
  return { name, frame: statedSize(width, height), shapes: joinGroups(shapes, source.log), attributes };
}

async function* xmlOf(dataset: ExportDataset, target: ExportFolder): AsyncGenerator<string> {
  const label = [...dataset.classes, ...(dataset.subject === 'whole' ? [] : [UNLABELLED])].map((name) => ({
    name,
    type: 'any',
    attributes: { attribute: dataset.fields.map(declarationOf) },
  }));
  yield `${DECLARATION}<annotations>\n${toXml({ version: '1.1', meta: { task: { labels: { label } } } })}`;
  let id = 0;
  for await (const sample of dataset.samples()) {
    const { name, width, height, className } = sample;
    await target.addPicture(`images/${name}`, sample, sample.shapes.length);
    const tag = className ? [{ '@label': className }] : [];
    yield toXml({ image: { ...asAttributes({ id: id++, name, width, height }), tag, ...elementsOf(sample, target) } });
  }
  yield '</annotations>\n';
}

function elementsOf(sample: ExportCapture, target: ExportFolder): Record<string, object[]> {
  const elements: Record<string, object[]> = { box: [], polygon: [], mask: [] };
  for (const [i, shape] of sample.shapes.entries()) {
    const [{ className: label = UNLABELLED, outline }, group] = [shape, groupNumber(shape, i)];
    const common = { label, occluded: 0, z_order: 0, ...(group && { group_id: group }) };
    const attribute = Object.entries(shape.values ?? {}).map(([name, value]) => ({ '@name': name, '#text': value }));
    for (const part of outline) {
      const [kind, geometry] = geometryOf(part, sample, target);
      elements[kind].push({ ...asAttributes({ ...common, ...geometry }), attribute });
    }
  }
  return elements;
}

function geometryOf(part: Part, size: Size, target: ExportFolder): [kind: string, geometry: object] {
  const form = plainestForm(part, size, target);
  if ('points' in form) return ['polygon', { points: form.points.map(({ x, y }) => `${x},${y}`).join(';') }];
  const { x, y, width, height } = 'box' in form ? form.box : form.mask.box;
  if ('box' in form) return ['box', { xtl: x, ytl: y, xbr: x + width, ybr: y + height }];
  return ['mask', { rle: rowLengths(form.mask, form.mask.box).join(', '), left: x, top: y, width, height }];
}

function asAttributes(values: object): object {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`@${name}`, value]));
}
