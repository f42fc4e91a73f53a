import { z } from 'zod';
import { explain, inFile, isQuestion, LabError } from '../../../shared/errors.ts';
import type { Size } from '../../../shared/geometry/outline.ts';
import { text } from '../../../shared/text.ts';
import { roughText } from '../../tables/textFile.ts';
import type { ImportSource } from '../importing/source.ts';
import type { Format, Item, Written } from './format.ts';
import { UNLABELLED } from './writing.ts';

/** A number, also when it was written as text. */
export const numeric = z.preprocess(
  (value) => (typeof value === 'string' && value.trim() ? Number(value) : value),
  z.number().min(-1e6).max(1e6),
);

/** An angle that is written in degrees, if at all. */
export const radians = numeric.nullish().transform((degrees) => ((degrees ?? 0) * Math.PI) / 180);

/** A name or id, also when it was written as a number. */
export const word = z.union([z.string().trim(), z.number().transform(String)]);

export const CLASS_LIST = /^(_?classes\.txt|labels\.txt|class_names\.txt|.*\.names|_darknet\.labels)$/i;

/** What tools keep among a shape's attributes for their own use. */
const TOOLS_OWN = ['occluded', 'rotation', 'track_id', 'keyframe', 'is_crowd', 'iscrowd'];

/** The attributes that can be values of fields. Lists and nested objects cannot. */
export function valuesFrom(attributes: object, { log }: ImportSource): Written {
  const own = Object.entries(attributes).filter(([name, value]) => value !== null && !TOOLS_OWN.includes(name));
  const plain = own.filter(([, value]) => typeof value !== 'object');
  if (plain.length < own.length) log.convert(ATTRIBUTES_DROPPED);
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}

export const ATTRIBUTES_DROPPED = text(
  'Shapes whose description or nested attributes were not kept',
  '描述或嵌套属性未保留的形状',
);

/** Classes that labelling tools add for themselves. */
export function isPseudoClass(name: string): boolean {
  return ['_background_', '__background__', '__ignore__', UNLABELLED].includes(name);
}

export function statedSize(width: unknown, height: unknown): Size | undefined {
  const size = { width: Number(width), height: Number(height) };
  return size.width > 0 && size.height > 0 ? size : undefined;
}

export function parseJson(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch (cause) {
    const detail = (cause as Error).message.slice(0, 160);
    throw new LabError(`The JSON is damaged (${detail}). Export it again.`, `JSON 已损坏（${detail}）。请重新导出。`);
  }
}

export function withoutArea(kind: string): LabError {
  return new LabError(
    `A shape of the kind "${kind}" has no area, so it is not an object.`,
    `“${kind}”类型的形状没有面积，不能作为物料。`,
  );
}

/** Reads each file of a format; one that fails is skipped with its reason. */
export async function* readEach(
  source: ImportSource,
  { extension, test }: NonNullable<Format['marks']>,
  read: (content: string, file: string) => Item[] | Promise<Item[]>,
): AsyncGenerator<Item> {
  for (const file of source.candidates(extension)) {
    try {
      const bytes = await source.bytes(file);
      const content = roughText(bytes);
      // A damaged file beside its picture has lost its marks, and must not pass unreported.
      const isSidecar = (): boolean => source.index.at(file.slice(0, -extension.length - 1)).length > 0;
      if (!test(content, file, source) && !isSidecar() && (content.trim() || extension === 'txt')) continue;
      for (const item of await read(await source.text(file, bytes), file)) yield { ...item, annotation: file };
    } catch (error) {
      if (isQuestion(error)) throw error;
      source.log.skip(file, error);
    }
  }
}

/** Converts each entry of a file, such as a shape. Those that fail are skipped, with each reason given once. */
export function convertEach<Entry, Result>(
  entries: Iterable<Entry>,
  { log }: ImportSource,
  file: string,
  convert: (entry: Entry) => Result,
): Result[] {
  const results: Result[] = [];
  const faults = [];
  for (const entry of entries) {
    try {
      results.push(convert(entry));
    } catch (error) {
      faults.push(explain(error));
    }
  }
  for (const { 0: reason, length } of Map.groupBy(faults, ({ en }) => en).values()) {
    log.skip(file, length === 1 ? reason : text(`${reason.en} (${length} times)`, `${reason.zh}（${length} 处）`));
  }
  return results;
}

/** The lines of the nearest classes.txt or its like, which fix the order of the classes. */
export async function listedClasses(source: ImportSource, file = source.named(CLASS_LIST).at(0)): Promise<string[]> {
  if (!file) return [];
  const content = await source
    .text(file)
    .catch((error) => Promise.reject(isQuestion(error) ? error : inFile(file, error)));
  return content.trim()
    ? content
        .trim()
        .split(/\r\n?|\n/)
        .map((line) => line.trim())
    : [];
}

export function declare(classes: Set<string>, names: Iterable<string>): void {
  for (const name of names) if (name && !isPseudoClass(name)) classes.add(name);
}
